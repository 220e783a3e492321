"""The GM's forms at the table. Their choices come from a `Roster`."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.fields import MAX_ID, DiceNotation, Form, Reason, Ticks, WholeNumber
from characters.forms.gear import Money
from characters.forms.play import MAX_DAMAGE, RestForm
from characters.models import Creature
from monsters.access import saved_monsters
from monsters.models import Individual
from monsters.search import Search
from rules.build import Bonus
from rules.clock import ROUNDS_PER_DAY
from rules.play.fighters import is_test
from rules.play.lasting import Lasting
from rules.terms import BASE_DC
from rules.text import Text
from rules.vitals import ROUNDS_PER_MINUTE, STATES, Condition
from sessions.actions.fights import MAX_COMBATANTS, Arrivals
from sessions.forms.play import AUDIENCES, Dc, DiceForm, Modifier
from sessions.models.table import MAX_TITLE
from sessions.roster import Roster

MAX_LISTED_MONSTERS = 500
MAX_UNITS = 365
_UNITS = [
    (1, _("rounds")),
    (ROUNDS_PER_MINUTE, _("minutes")),
    (60 * ROUNDS_PER_MINUTE, _("hours")),
    (ROUNDS_PER_DAY, _("days")),
]


class Creatures(forms.MultipleChoiceField):
    widget = Ticks


class OneCreature(forms.ChoiceField):
    pass


class Test(forms.ChoiceField):
    pass


class TableForm(Form):
    """Fills in who is at the table, and what can be tested."""

    def __init__(self, *args: Any, roster: Roster, **options: Any) -> None:
        super().__init__(*args, **options)
        self.roster = roster
        numbers = roster.campaign.book.numbers
        tests = [
            (key, str(name))
            for key, name in numbers.items()
            if is_test(key) and key not in ("save", "action")
        ]
        for field in self.fields.values():
            if isinstance(field, Creatures | OneCreature):
                field.choices = [(str(each.uid), each.name) for each in self.candidates()]
            elif isinstance(field, Test):
                field.choices = tests

    def candidates(self) -> Iterable[Creature]:
        return dict.fromkeys([*self.roster.party, *self.roster.in_fight()])

    def tick_party(self, name: str) -> None:
        self.fields[name].initial = [str(each.uid) for each in self.roster.party if not each.vitals.is_dead]


class RequestForm(TableForm):
    creatures = Creatures(label=_("Who"))
    number = Test(label=_("Test"), initial="action.spot")
    dc = Dc(initial=BASE_DC)
    dc_secret = forms.BooleanField(label=_("Keep the DC secret"), required=False)
    modifier = Modifier()
    audience = forms.ChoiceField(label=_("Who sees it"), choices=AUDIENCES)
    reason = Reason(label=_("What for (optional)"))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.tick_party("creatures")


class OpposedForm(TableForm):
    first = OneCreature(label=_("Who"))
    first_number = Test(label=_("With"), initial="action.hide")
    second = OneCreature(label=_("Against"))
    second_number = Test(label=_("With"), initial="action.spot")
    secret = forms.BooleanField(label=_("Secret: only the GM knows of it"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["second"].initial = next((each.uid for each in reversed([*self.candidates()])), None)

    def candidates(self) -> Iterable[Creature]:
        return dict.fromkeys([*super().candidates(), *_npcs(self.roster)])


class AppraisalForm(TableForm):
    creature = OneCreature(label=_("Who"))
    what = Reason(label=_("What is appraised"), required=True)
    value = Money(label=_("Its true value"))
    dc = Dc(initial=BASE_DC, required=True)


class DangerForm(TableForm, DiceForm):
    field_order = ["creatures", "what", "damage", "dc", "dc_secret", "half_on_save"]
    creatures = Creatures(label=_("Who"))
    what = Reason(label=_("What happens"), required=True)
    damage = DiceNotation(label=_("Damage"), initial="1t6")
    dc = Dc(
        label=_("DC of the cover save"), help_text=_("Leave it empty if there is no save."), initial=BASE_DC
    )
    dc_secret = forms.BooleanField(label=_("Keep the DC secret"), required=False)
    half_on_save = forms.BooleanField(label=_("A save only halves the damage"), required=False)


class FallForm(TableForm, DiceForm):
    field_order = ["creatures", "metres"]
    creatures = Creatures(label=_("Who"))
    metres = WholeNumber(label=_("Height (m)"), min_value=1, max_value=600)


class DurationForm(Form):
    amount = WholeNumber(label=_("How long"), min_value=1, max_value=MAX_UNITS)
    unit = forms.TypedChoiceField(label=_("Unit"), choices=_UNITS, coerce=int)

    @property
    def rounds(self) -> int:
        return int((self.cleaned_data["amount"] or 0) * self.cleaned_data["unit"])


class TimeForm(RestForm, DurationForm):
    pass


class ConditionForm(TableForm, DurationForm):
    field_order = ["creatures", "name", "amount", "unit"]
    creatures = Creatures(label=_("Who"))
    name = forms.CharField(label=_("Condition"), max_length=60)
    amount = WholeNumber(label=_("How long (optional)"), min_value=1, max_value=MAX_UNITS, required=False)
    number = forms.ChoiceField(label=_("Changes (optional)"), required=False)
    modifier = Modifier()
    helpless = forms.BooleanField(label=_("Cannot act meanwhile"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        numbers = self.roster.campaign.book.numbers
        _offer(self.fields["number"], [("", "–"), *((key, str(name)) for key, name in numbers.items())])

    def clean(self) -> None:
        if bool(self.cleaned_data.get("number")) != bool(self.cleaned_data.get("modifier")):
            self.add_error("modifier", _("Give both what is changed and by how much, or neither."))

    @property
    def lasting(self) -> Lasting:
        data = self.cleaned_data
        name = Text.same(data["name"])
        bonuses = (Bonus(data["number"], data["modifier"], name),) if data["number"] else ()
        return Lasting(name, rounds=self.rounds or None, bonuses=bonuses, helpless=data["helpless"])


class ArrivalsForm(TableForm):
    creatures = Creatures(label=_("Who"), required=False)
    encounter = forms.TypedChoiceField(
        label=_("A prepared encounter"), coerce=int, empty_value=None, required=False
    )
    ref = forms.ChoiceField(label=_("Monsters from the bestiary"), required=False)
    count = WholeNumber(label=_("How many"), min_value=1, max_value=MAX_COMBATANTS, initial=1)
    in_bands = forms.BooleanField(label=_("Like monsters form a band"), initial=True, required=False)
    hidden = forms.BooleanField(label=_("The monsters are hidden from the players"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        gm = self.roster.member
        encounters = gm.campaign.prepared_encounters.filter(removed=False).values_list("pk", "name")
        _offer(self.fields["encounter"], [("", "–"), *encounters])
        own = Search().own(saved_monsters(gm)).defer("stored_block", "original")[:MAX_LISTED_MONSTERS]
        sorts = [
            *((str(row.pk), row.name) for row in own),
            *((line.ref, line.name) for line in Search().included()),
        ]
        _offer(self.fields["ref"], [("", "–"), *((ref, str(name)) for ref, name in sorts)])

    def candidates(self) -> Iterable[Creature]:
        return [each for each in (*self.roster.party, *_npcs(self.roster)) if not self.roster.slot_of(each)]

    @property
    def arrivals(self) -> Arrivals:
        data = self.cleaned_data
        return Arrivals(
            data["creatures"], data["encounter"], data["ref"], data["count"], data["in_bands"], data["hidden"]
        )


class FightForm(ArrivalsForm):
    surprised = forms.ChoiceField(
        label=_("Surprised"),
        choices=[("", _("Nobody")), ("party", _("The party")), ("monsters", _("The monsters"))],
        required=False,
    )
    players_roll = forms.BooleanField(label=_("The players roll their own initiative"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.tick_party("creatures")


class ValuesForm(Form):
    life = WholeNumber(label=_("Life points"), min_value=-MAX_DAMAGE, max_value=MAX_DAMAGE, required=False)
    stamina = WholeNumber(label=_("Stamina"), min_value=0, max_value=MAX_DAMAGE, required=False)
    effect_points = WholeNumber(label=_("Effect points"), min_value=0, max_value=MAX_DAMAGE, required=False)
    hero_points = WholeNumber(label=_("Hero points"), min_value=0, max_value=MAX_DAMAGE, required=False)
    condition = forms.ChoiceField(label=_("State"), required=False)
    reason = Reason()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        states = [(each.value, str(STATES.get(each.value, _("Awake")))) for each in Condition]
        _offer(self.fields["condition"], [("", _("Unchanged")), *states])


class WoundForm(Form):
    amount = WholeNumber(label=_("Points"), min_value=1, max_value=MAX_DAMAGE)
    heal = forms.BooleanField(required=False, widget=forms.HiddenInput)


class OverruleForm(Form):
    success = forms.TypedChoiceField(
        label=_("Outcome"),
        choices=[("", _("As the total says")), ("yes", _("Succeeds")), ("no", _("Fails"))],
        coerce=lambda word: word == "yes",
        empty_value=None,
        required=False,
    )
    total = WholeNumber(
        label=_("Total"),
        help_text=_("Leave it empty to let the dice stand."),
        min_value=-MAX_DAMAGE,
        max_value=MAX_DAMAGE,
        required=False,
    )
    reason = Reason()


class SessionForm(Form):
    title = forms.CharField(label=_("Title (optional)"), max_length=MAX_TITLE, required=False)
    planned = WholeNumber(min_value=1, max_value=MAX_ID, required=False, widget=forms.HiddenInput)


def _offer(field: forms.Field, choices: list[tuple[Any, Any]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


def _npcs(roster: Roster) -> Iterable[Creature]:
    return Individual.objects.filter(campaign=roster.campaign, is_npc=True, removed=False)

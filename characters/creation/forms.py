from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.edits import EditForm
from campaign.models import Role
from characters.advancement.ledger import MAX_POINTS
from characters.gear.forms import Money
from characters.models import Character
from characters.models.creatures import MAX_NAME
from common.fields import Form, Reason, WholeNumber
from rules.character.archetypes import ARCHETYPES, PICKS, alternatives
from rules.character.choices import name_of, short_name
from rules.tables.book import Rulebook
from rules.terms import ATTRIBUTE_LIMIT, ATTRIBUTES

_GOOD_FOR = {
    "strength": _("Melee and damage"),
    "constitution": _("Life and stamina"),
    "dexterity": _("Defence and shooting"),
    "intelligence": _("Spells and searching"),
    "wisdom": _("Will and watchfulness"),
    "charisma": _("Dealing with people"),
}


class NameForm(Form):
    name = forms.CharField(
        label=_("Name"), max_length=MAX_NAME, widget=forms.TextInput({"autocomplete": "off"})
    )


class AttributesForm(Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for key, name in ATTRIBUTES.items():
            self.fields[key] = WholeNumber(
                label=str(name),
                help_text=_GOOD_FOR[key],
                initial=0,
                min_value=-ATTRIBUTE_LIMIT,
                max_value=ATTRIBUTE_LIMIT,
            )

    @property
    def attribute_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in ATTRIBUTES]

    @property
    def attributes(self) -> dict[str, int]:
        return {key: self.cleaned_data[key] for key in ATTRIBUTES}


class ArchetypeForm(Form):
    """Each archetype's picks are fields named like `warrior_melee`."""

    archetype = forms.ChoiceField(choices=[(key, key) for key in ARCHETYPES])
    archetypes = ARCHETYPES

    def __init__(self, *args: Any, book: Rulebook, **options: Any) -> None:
        super().__init__(*args, **options)
        for archetype in ARCHETYPES.values():
            for pick, default in archetype.picks.items():
                name = name_of if pick == "extra" else short_name
                choices = [(choice.code, str(name(choice, book))) for choice in alternatives(pick, book)]
                self.fields[f"{archetype.key}_{pick}"] = forms.ChoiceField(
                    label=str(PICKS[pick]), choices=choices, initial=default, required=False
                )

    @property
    def picks(self) -> dict[str, str]:
        chosen = self.cleaned_data["archetype"]
        return {pick: self.cleaned_data.get(f"{chosen}_{pick}", "") for pick in PICKS}


class CharacterForm(NameForm, AttributesForm, ArchetypeForm):
    archetype = forms.ChoiceField(choices=[(key, key) for key in ARCHETYPES], required=False)


def _any_sum() -> forms.BooleanField:
    return forms.BooleanField(label=_("Allow another sum"), required=False)


def _guest_name() -> forms.CharField:
    return forms.CharField(label=_("Guest who plays it (optional)"), max_length=MAX_NAME, required=False)


class PaperCharacterForm(CharacterForm):
    any_sum = _any_sum()
    guest_name = _guest_name()
    points_received = WholeNumber(label=_("FP received in all"), min_value=0, max_value=MAX_POINTS)
    fate_points = WholeNumber(label=_("Fate points"), min_value=0, max_value=MAX_POINTS, initial=0)
    copper = Money(label=_("Coins"), required=False)
    die = WholeNumber(label=_("Stamina die from paper (optional)"), min_value=1, max_value=6, required=False)
    is_new = forms.BooleanField(label=_("It is new, and has yet to roll its starting gold"), required=False)


class CorrectionForm(AttributesForm, EditForm):
    together = [tuple(ATTRIBUTES)]

    any_sum = _any_sum()
    reason = Reason()


class PlayerForm(EditForm):
    together = [("owner", "guest_name", "claimable")]

    owner = forms.TypedChoiceField(label=_("Played by"), coerce=int, empty_value=None, required=False)
    guest_name = _guest_name()
    claimable = forms.BooleanField(label=_("While it has no player, any player may claim it"), required=False)

    def __init__(self, *args: Any, character: Character) -> None:
        playing = {"guest_name": character.guest_name, "claimable": character.claimable}
        super().__init__(*args, initial={"owner": character.owner_id} | playing)
        players = character.campaign.members.exclude(role=Role.SPECTATOR).order_by("user__username")
        owner = self.fields["owner"]
        assert isinstance(owner, forms.ChoiceField)
        owner.choices = [
            ("", _("The GM, or a guest")),
            *((each.pk, each.name) for each in players.select_related("user")),
        ]

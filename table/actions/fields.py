"""The types that the table's inputs are built of, with how a page asks for each."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any, Literal
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import AfterValidator, Field, Strict

from characters.models import Creature
from characters.models.creatures import MAX_NAME
from common import fields
from common.fields import MAX_REASON
from common.inputs import Ask, Flag, Given, Key, text, whole
from monsters.models import Individual
from rules import dice
from rules.character.vitals import ROUNDS_PER_MINUTE
from rules.play.clock import ROUNDS_PER_DAY
from rules.space import layout
from rules.tables.entries import MAX_BONUS
from rules.text import Refused
from sessions.play.fights import MAX_COMBATANTS
from sessions.play.table_access import TableAccess
from table.regions.gm_tools import askable_tests

MAX_DC = 999
MAX_UNITS = 365
AUDIENCES = [
    ("all", _("Everyone")),
    ("roller", _("The GM and whoever rolls")),
    ("blind", _("Blind: only the GM sees the result")),
    ("gm", _("Secret: only the GM knows of it")),
]
Choices = list[tuple[Any, Any]]
Metres = Annotated[layout.Metres, Strict()]


def named(creatures: Iterable[Creature]) -> Choices:
    return [(each.uid, each.name) for each in dict.fromkeys(creatures)]


def at_the_table(table: TableAccess) -> Choices:
    return named([*table.party, *table.in_fight()])


def npcs(table: TableAccess) -> Iterable[Creature]:
    return Individual.objects.filter(campaign=table.campaign, is_npc=True, removed=False)


def everyone(table: TableAccess) -> list[Creature]:
    return [*table.party, *table.in_fight(), *npcs(table)]


def living_party(table: TableAccess) -> list[UUID]:
    return [each.uid for each in table.party if not each.vitals.is_dead]


def _readable_dice(text: str) -> str:
    try:
        dice.parse(text)
    except Refused as refusal:
        raise ValueError from refusal
    return text


class _DurationWidget(forms.MultiWidget):
    use_fieldset = False

    def id_for_label(self, id_: str) -> str:
        return f"{id_}_0"

    def decompress(self, value: Any) -> list[Any]:
        return [None, None]


class _Duration(forms.MultiValueField):
    """An amount and a unit, which clean to rounds."""

    def __init__(self, **options: Any) -> None:
        units = [
            (1, _("rounds")),
            (ROUNDS_PER_MINUTE, _("minutes")),
            (60 * ROUNDS_PER_MINUTE, _("hours")),
            (ROUNDS_PER_DAY, _("days")),
        ]
        amount = fields.WholeNumber(min_value=1, max_value=MAX_UNITS)
        unit = forms.TypedChoiceField(
            choices=units, coerce=int, widget=forms.Select({"aria-label": _("Unit")})
        )
        super().__init__([amount, unit], widget=_DurationWidget([amount.widget, unit.widget]), **options)

    def compress(self, data_list: Any) -> int | None:
        return data_list[0] * data_list[1] if data_list and all(data_list) else None


Name = Annotated[str, text(MAX_NAME, 1)]
Reason = Annotated[str, text(MAX_REASON), Ask(_("Why (optional)"))]
Description = Annotated[str, text(MAX_REASON, 1)]
Modifier = Annotated[int, whole(-MAX_BONUS, MAX_BONUS), Ask(_("Modifier"))]
Dc = Annotated[int, whole(-MAX_DC, MAX_DC), Ask(_("DC"))]
SecretDc = Annotated[Flag, Ask(_("Keep the DC secret"))]
Dice = Annotated[str, text(200, 1), AfterValidator(_readable_dice), Field(examples=["2t6+1"])]
Faces = Annotated[
    list[Annotated[int, whole(0, 9999)]],
    Field(max_length=200, description="What real dice showed. Leave it out, and the server rolls."),
    Ask(_("What real dice showed (optional)"), field=partial(fields.Faces, max_length=400)),
]
Rounds = Annotated[int, whole(1, MAX_UNITS * ROUNDS_PER_DAY), Ask(_("How long"), field=_Duration)]
Creatures = Annotated[list[UUID], Field(max_length=MAX_COMBATANTS)]
SomeCreatures = Annotated[Creatures, Field(min_length=1)]
TickedCreatures = Annotated[
    SomeCreatures, Ask(_("Who"), choices=at_the_table, when_missing=_("Choose at least one."))
]
Test = Annotated[Key, Ask(_("Test"), choices=askable_tests)]
Audience = Annotated[Literal["all", "roller", "blind", "gm"], Ask(_("Who sees it"), choices=AUDIENCES)]


class WithReason(Given):
    reason: Reason = ""


class WithFaces(Given):
    faces: Faces = []

"""What a GM gives for an adventure's parts, on a page and in the API alike. A form's context is the GM."""

from functools import partial
from typing import Annotated, Any

from django.utils.translation import gettext_lazy as _
from pydantic import AfterValidator, Field

from adventures.models import Trap
from campaign.models import Member
from common.fields import MAX_TEXT, LongText
from common.inputs import Ask, Flag, Given, Id, one_of, text, whole
from journal.access import pages_of
from journal.drafts import as_title
from journal.models import MAX_TITLE, Kind
from rules import dice
from rules.gear import shopping
from rules.gear.things import EffectKey
from rules.magic.effects import MAX_GRADE
from rules.play.traps import USUAL_DC, TrapRule, trap_effects
from rules.terms import CASTER_LEVELS_PER_GRADE, DANGERS
from rules.text import Refused

_NONE = None, "–"
_Choices = list[tuple[Any, Any]]


def _checked(check: Any) -> AfterValidator:
    def validate(value: str) -> str:
        try:
            return str(check(value))
        except Refused as refusal:
            raise ValueError(str(refusal.reason)) from refusal

    return AfterValidator(validate)


Title = Annotated[str, text(MAX_TITLE), _checked(as_title)]
Prose = Annotated[str, text(MAX_TEXT), Ask(field=LongText)]
HoardText = Annotated[
    str,
    text(MAX_TEXT),
    Ask(
        _("What is in it"),
        _(
            "One on each line: “2d6 sp”, “3 x Torch”, “Dagger +1”, “Silver cup, worth 50 gp”, "
            "“Troll brew” or the true name of a magic thing."
        ),
        field=partial(LongText, rows=4),
    ),
    Field(examples=["2d6 sp\nDagger +1"]),
]
_Dc = Annotated[int, whole(0, 999)]


def _encounters(gm: Member) -> _Choices:
    return [_NONE, *gm.campaign.prepared_encounters.filter(removed=False).values_list("pk", "name")]


def _handouts(gm: Member) -> _Choices:
    return [
        _NONE,
        *pages_of(gm).exclude(kind=Kind.TABLE).filter(place=None, adventure=None).values_list("pk", "title"),
    ]


def _effects(gm: Member) -> _Choices:
    named = [(key, way.name) for key, way in trap_effects(gm.campaign.book).items()]
    return [_NONE, *sorted(named, key=lambda each: shopping.alphabetical(each[1]))]


class PlaceEncounter(Given):
    monsters: Annotated[str, text(2000), Ask(_("Who is there"), _("Such as “4 goblins and a troll”."))] = ""
    name: Annotated[Title, Ask(_("Name (optional)"))] = ""
    encounter_id: Annotated[Id | None, Ask(_("Or a prepared encounter"), choices=_encounters)] = None


class PlaceHandout(Given):
    title: Annotated[Title, Ask(_("Title"))] = ""
    text: Annotated[Prose, Ask(_("Text"))] = ""
    page_id: Annotated[Id | None, Ask(_("Or a page of the journal"), choices=_handouts)] = None


class NewHoard(Given):
    contents: Annotated[HoardText, text(MAX_TEXT, 1)]
    name: Annotated[Title, Ask(_("Name (optional)"))] = ""


class NewTrap(Given):
    name: Annotated[
        Title,
        text(MAX_TITLE, 1),
        Ask(_("What the players are told when it springs"), _("Such as “A hidden pit”.")),
    ]
    find_dc: Annotated[_Dc, Ask(_("DC to find it"))] = USUAL_DC
    dc: Annotated[_Dc | None, Ask(_("DC of the cover save"))] = Field(
        None, description="Leave it out if there is no save."
    )
    by_fortitude: Annotated[Flag, Ask(_("Fortitude, in place of the cover save"))] = False
    damage: Annotated[Annotated[str, text(200, 1), _checked(dice.parse)] | None, Ask(_("Damage"))] = Field(
        None, examples=["2d6"]
    )
    deals: Annotated[
        Annotated[str, one_of(DANGERS)] | None, Ask(_("Kind of damage"), choices=[_NONE, *DANGERS.items()])
    ] = None
    metres: Annotated[int, whole(0, 600), Ask(_("A fall (m)"))] = 0
    half_on_save: Annotated[Flag, Ask(_("A save only halves the damage"))] = False
    effect: Annotated[EffectKey | None, Ask(_("Effect"), choices=_effects)] = Field(
        None, examples=["power.net", "sleep"]
    )
    level: Annotated[int, whole(1, MAX_GRADE), Ask(_("Caster level"))] = CASTER_LEVELS_PER_GRADE
    squares: Annotated[int, whole(1, 6), Ask(_("Squares across"))] = 1

    @classmethod
    def initial_of(cls, trap: Trap) -> dict[str, Any]:
        rule = trap.rule
        return dict(rule) | {
            "name": trap.name,
            "metres": rule.metres or None,
            "damage": rule.damage and str(dice.parse(rule.damage).text),
        }

    @property
    def rule(self) -> TrapRule:
        return TrapRule(**self.model_dump(exclude={"name"}, exclude_none=True))

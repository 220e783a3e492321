"""The fight's order and the creatures in it, as one member may see them."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaign.models import Undo
from characters.models import Creature
from common.prepared import Argument, Prepared
from rules.character.vitals import Vitals
from rules.play.effect_states import SPENT
from rules.play.order import wavers
from rules.text import Text
from sessions.models import Slot, TurnTaken
from sessions.play.table_access import Roster, commands
from sessions.play.turns import round_name

_FLED = Text("Fled", "Har flytt")


@dataclass(frozen=True, slots=True)
class Figure:
    uid: UUID
    name: str
    is_monster: bool
    state: str
    in_words: Text
    conditions: tuple[Text, ...]
    is_mine: bool
    vitals: Vitals | None
    """None unless the viewer may know its numbers."""


@dataclass(frozen=True, slots=True)
class Place:
    uid: UUID
    name: str
    figures: tuple[Figure, ...]
    initiative: int | None
    is_acting: bool
    is_hidden: bool


@dataclass(frozen=True, slots=True)
class Board:
    round_name: Text
    has_begun: bool
    turn_mark: str
    places: tuple[Place, ...]
    wavering: list[list[Figure]]
    """For the GM: the rest of each band that has lost half its number."""
    last_turn: int | None
    """For the GM: the entry to undo to go back a turn."""

    @property
    def acting(self) -> Place | None:
        return next((place for place in self.places if place.is_acting), None)


def figure_of(roster: Roster, creature: Creature, fled: bool = False) -> Figure:
    viewer = roster.member
    key = "figure", viewer.pk, viewer.role, fled
    return roster.tabletop.remembered(creature, key, lambda: _figure(roster, creature, fled))


def _figure(roster: Roster, creature: Creature, fled: bool) -> Figure:
    vitals = creature.vitals
    return Figure(
        creature.uid,
        creature.name,
        creature.is_monster,
        "fled" if fled else vitals.state,
        _FLED if fled else vitals.in_words,
        tuple(lasting.name for lasting in creature.lastings if lasting.key != SPENT),
        commands(roster.member, creature),
        vitals if roster.may_read(creature) else None,
    )


def board_for(roster: Roster) -> Board | None:
    fight, viewer = roster.fight, roster.member
    if not fight:
        return None
    creatures = {creature.pk: creature for creature in roster.in_fight()}
    acting = fight.acting_for(viewer)

    def place(slot: Slot) -> Place:
        figures = tuple(figure_of(roster, creatures[each.creature_id], each.fled) for each in slot.members)
        is_open = viewer.is_gm or not figures[0].is_monster
        return Place(
            slot.uid, slot.name, figures, slot.initiative if is_open else None, slot == acting, slot.hidden
        )

    places = tuple(place(slot) for slot in fight.order if viewer.is_gm or not slot.hidden)
    wavering = _wavering(roster, places) if viewer.is_gm else []
    turn = _last_turn.first(fight.pk) if viewer.is_gm else None
    last_turn = turn[0] if turn and turn[1] == Undo.GM else None
    return Board(round_name(fight), fight.has_begun, fight.turn_mark(viewer), places, wavering, last_turn)


@Prepared
def _last_turn(fight_id: Argument) -> QuerySet[TurnTaken, tuple[int, str]]:
    turns = TurnTaken.objects.filter(fight=fight_id, void=False)
    return turns.order_by("-pk").values_list("entry", "entry__undo")[:1]


def _wavering(roster: Roster, places: tuple[Place, ...]) -> list[list[Figure]]:
    """A band is those of one sort, whether or not they share a place in the order."""
    bands: dict[Text, list[Figure]] = {}
    for figure in (figure for place in places for figure in place.figures):
        block = roster.fighter(roster.load([figure.uid])[0]).block
        if block and block.morale != "fearless":
            bands.setdefault(block.name, []).append(figure)
    return [
        [each for each in band if _stands(each)] for band in bands.values() if wavers([*map(_stands, band)])
    ]


def _stands(figure: Figure) -> bool:
    return figure.state != "fled" and bool(figure.vitals and figure.vitals.can_act)

"""The fight's order and the creatures in it, as one member may see them."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple, cast
from uuid import UUID

from campaign.models import Undo
from characters.faces import Face, face_of
from characters.models import Character, Creature
from monsters import faces as monster_faces
from monsters.models import Individual
from rules.character.vitals import Vitals
from rules.play.deeds import ACTION
from rules.play.effect_states import shown
from rules.play.order import loses_heart, wavers
from rules.text import Text
from sessions.models import Slot
from sessions.play.table_access import TableAccess, commands
from sessions.play.turns import round_name
from table import loaders

UNSEEN = "unseen"
_OUT_OF_SIGHT = Text("Out of sight", "Utom synhåll")
_FLED = Text("Fled", "Har flytt")


@dataclass(frozen=True, slots=True)
class CreatureView:
    uid: UUID
    name: str
    is_monster: bool
    state: str
    in_words: Text
    conditions: tuple[Text, ...]
    is_mine: bool
    vitals: Vitals | None
    """None unless the viewer may know its numbers."""
    face: Face
    number: int | None
    """Of a monster that goes by one."""
    can_act: bool
    is_passed_over: bool
    is_down: bool
    """By its wounds, or fled."""
    initial: str = ""
    """Of an NPC, which may have the face of those around it."""


@dataclass(frozen=True, slots=True)
class TurnSlot:
    uid: UUID
    name: str
    creatures: tuple[CreatureView, ...]
    initiative: int | None
    is_acting: bool
    is_hidden: bool
    have_acted: tuple[UUID, ...]

    @property
    def is_passed_over(self) -> bool:
        return all(each.is_passed_over for each in self.creatures)

    @property
    def is_down(self) -> bool:
        return all(each.is_down for each in self.creatures)


class InTheStrip(NamedTuple):
    name: str
    face: Face
    number: int | None
    is_acting: bool
    is_down: bool


@dataclass(frozen=True, slots=True)
class TurnOrder:
    round_name: Text
    has_begun: bool
    turn_mark: str
    slots: tuple[TurnSlot, ...]
    wavering: list[list[CreatureView]]
    """For the GM: of each sort, those whose morale says that they flee."""
    fight_id: int

    @property
    def acting(self) -> TurnSlot | None:
        return next((turn_slot for turn_slot in self.slots if turn_slot.is_acting), None)

    @property
    def is_mine(self) -> bool:
        return bool(self.acting and self.acting.creatures[0].is_mine)

    def _from_the_turn(self, back: int = 0) -> list[TurnSlot]:
        start = next((place - back for place, slot in enumerate(self.slots) if slot.is_acting), 0)
        return [*self.slots[start:], *self.slots[:start]]

    def turns_before(self, uid: UUID) -> int:
        """With the one that is going on. None are counted before the fight has begun."""
        others = takewhile(
            lambda slot: uid not in [each.uid for each in slot.creatures], self._from_the_turn()
        )
        return sum(slot.is_acting or not slot.is_passed_over for slot in others) if self.acting else 0

    def strip(self, most: int) -> tuple[list[InTheStrip], int]:
        """And how many are left out. A long order is shown from the one before the turn, and round again."""
        slots = self.slots if len(self.slots) <= most else self._from_the_turn(back=1)[: most - 1]
        shown = [
            InTheStrip(
                slot.name, first.face, None if others else first.number, slot.is_acting, slot.is_passed_over
            )
            for slot in slots
            for first, *others in [slot.creatures]
        ]
        return shown, len(self.slots) - len(shown)


def view_of(table: TableAccess, creature: Creature, fled: bool = False) -> CreatureView:
    viewer = table.member
    key = "figure", viewer.pk, viewer.role, fled
    view = table.state.remembered(creature, key, lambda: _view(table, creature, fled))
    if viewer.is_gm or not table.is_off_in_the_fog(creature):
        return view
    is_down = table.state.pieces[creature.pk].was_down
    return replace(
        view,
        state=UNSEEN,
        in_words=_OUT_OF_SIGHT,
        conditions=(),
        can_act=not is_down,
        is_passed_over=is_down,
        is_down=is_down,
    )


def _view(table: TableAccess, creature: Creature, fled: bool) -> CreatureView:
    vitals, number, fighter = creature.vitals, None, table.fighter(creature)
    fled = fled or (fighter.has_fled and vitals.can_act)
    if isinstance(creature, Individual):
        block = fighter.block
        face = monster_faces.face_of(creature, block.kind if block else "")
        number = creature.number if creature.is_numbered else None
    else:
        face = face_of(cast(Character, creature))
    return CreatureView(
        creature.uid,
        creature.name,
        creature.is_monster,
        "fled" if fled else vitals.state,
        _FLED if fled else vitals.in_words,
        tuple(creature.name_of(each) for each in shown(creature.effects) if not (fled and each.does.flees)),
        commands(table.member, creature),
        vitals if table.may_read(creature) else None,
        face,
        number,
        can_act=not (fled or fighter.hindrance),
        is_passed_over=fled or fighter.is_passed_over,
        is_down=fled or (fighter.is_passed_over and not vitals.can_act),
        initial=creature.name[:1] if isinstance(creature, Individual) and creature.is_npc else "",
    )


def is_still_there(table: TableAccess, creature: Creature, has_fled: bool = False) -> bool:
    """Neither dead nor fled, as far as the viewer knows."""
    view = view_of(table, creature)
    return not (view.is_down if view.state == UNSEEN else has_fled or creature.vitals.is_dead)


def turn_order_for(table: TableAccess) -> TurnOrder | None:
    return table.remembered("turn order", lambda: _turn_order(table))


def last_turn(turns: TurnOrder) -> int | None:
    """For the GM: the entry to undo to go back a turn."""
    turn = loaders.last_turn.first(turns.fight_id)
    return turn[0] if turn and turn[1] == Undo.GM else None


def _turn_order(table: TableAccess) -> TurnOrder | None:
    fight, viewer = table.fight, table.member
    if not fight:
        return None
    by_id = {creature.pk: creature for creature in table.in_fight()}
    acting = fight.acting_for(viewer)

    def turn_slot(slot: Slot) -> TurnSlot:
        creatures = tuple(view_of(table, by_id[each.creature_id], each.fled) for each in slot.members)
        is_open = viewer.is_gm or not creatures[0].is_monster
        acted = (
            each for each in slot.members if slot == acting and ACTION in slot.deeds_of(each.creature_id)
        )
        initiative, have_acted = (
            slot.initiative if is_open else None,
            tuple(each.creature.uid for each in acted),
        )
        name = slot.name
        if any(each.state == UNSEEN for each in creatures):
            name = slot.name_by([not each.is_passed_over for each in creatures])
            have_acted = tuple(
                each.uid for each in creatures if each.uid in have_acted and each.state != UNSEEN
            )
        return TurnSlot(slot.uid, name, creatures, initiative, slot == acting, slot.hidden, have_acted)

    slots = tuple(turn_slot(slot) for slot in fight.order if viewer.is_gm or not slot.hidden)
    wavering = _wavering(table, slots) if viewer.is_gm else []
    return TurnOrder(
        round_name(fight, acting), fight.has_begun, fight.turn_mark(viewer), slots, wavering, fight.pk
    )


def _wavering(table: TableAccess, slots: tuple[TurnSlot, ...]) -> list[list[CreatureView]]:
    """A band is those of one sort, or all the monsters together."""
    monsters = [view for turn_slot in slots for view in turn_slot.creatures if view.is_monster]
    sorts: dict[tuple[Text, str], list[CreatureView]] = {}
    for view in monsters:
        if block := table.fighter(table.load([view.uid])[0]).block:
            sorts.setdefault((block.name, block.morale), []).append(view)

    found = []
    for (_name, morale), band in sorts.items():
        is_halved = any(wavers([not each.is_passed_over for each in group]) for group in (band, monsters))
        found.append(
            [each for each in band if each.can_act and loses_heart(morale, each.state, band_wavers=is_halved)]
        )
    return [band for band in found if band]

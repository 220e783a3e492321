"""What changes in a fight. Wounds go through `vitals.apply`, once for each distinct case."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules.character.losses import drainable
from rules.character.sheet import Sheet
from rules.character.vitals import Event, Kind, Vitals, apply
from rules.forecast.seeded_dice import SeededDice
from rules.play.effect_states import ATTACHED, LAST_ROUND, EffectState, in_force
from rules.play.fighters import Fighter
from rules.play.struggles import Struggle, escape, new_save

FOR_GOOD = 10**9
_STEPS_TO_APPLY = 25
_STEPS_TO_WORK_OUT = 200
_STEPS_TO_DRAIN = 5000
_AWAKE_AND_HURT = Vitals(maximum_life=2, life=1)
"""So that one script serves, whatever its wounds."""


@dataclass(frozen=True)
class Combatant:
    fighter: Fighter
    spells: Collection[str] = ()
    """The keys of the spells that it knows."""
    band: str = ""
    """Those of one band share a roll for initiative."""


class Health:
    """One value of `Vitals`, which remembers where each event has led."""

    __slots__ = ("_after", "_all", "can_act", "is_dead", "life", "looks", "vitals")

    def __init__(self, vitals: Vitals, others: dict[tuple[object, ...], "Health"]) -> None:
        self.vitals, self.life, self.looks = vitals, vitals.life, vitals.state
        self.can_act, self.is_dead = vitals.can_act, vitals.is_dead
        self._all = others
        self._after: dict[tuple[Kind, int, int], Health] = {}

    def after(self, event: tuple[Kind, int, int], seeded: SeededDice) -> "Health":
        if not (found := self._after.get(event)):
            seeded.spend(_STEPS_TO_APPLY)
            now = apply(self.vitals, Event(*event))
            key = now.life, now.stamina, now.condition, now.saves_due, now.life_owed
            found = self._after[event] = self._all.get(key) or self._all.setdefault(
                key, Health(now, self._all)
            )
        return found


class Guise:
    """A combatant under one set of effects. Whatever follows from them is worked out once."""

    def __init__(self, fighter: Fighter, spells: Collection[str]) -> None:
        self.fighter, self.spells, effects = fighter, spells, fighter.effects
        self.has_fled = fighter.has_fled
        self.is_out = fighter.is_passed_over or any(each.does.charmed for each in effects)
        self.fights_on = bool(fighter.lasting(LAST_ROUND))
        self.drain = fighter.lasting(ATTACHED)
        self.saves_at_its_turn = [new_save(fighter, each) for each in effects if each.does.new_save == "turn"]
        self.is_stuck = bool(fighter.stuck_in)
        self.keeps_others_held = any(each.holds for each in effects)
        self.ended_by_acting = {kind: fighter.ended_by_acting(is_hostile=kind) for kind in (False, True)}

    @cached_property
    def best_escape(self) -> Struggle | None:
        stuck = self.fighter.stuck_in
        tries = [
            escape(self.fighter, each.test)
            for each in (stuck.does.stuck if stuck else ())
            if each.test in self.fighter.tests
        ]
        return max(tries, key=lambda each: each.number.total - each.dc, default=None)


class Laid(NamedTuple):
    effect: EffectState
    since: int
    """The round."""
    until: int
    """In `Field.now`."""


def _most_points(sheet: Sheet) -> int:
    return sheet.casting.effect_points.total if sheet.casting else 0


class CombatantState:
    """It is made once, and `reset` before each fight."""

    def __init__(self, combatant: Combatant, seeded: SeededDice, *, rested: bool = False) -> None:
        self.combatant, self._seeded = combatant, seeded
        fighter = combatant.fighter
        sheet, vitals, effects = fighter.sheet, fighter.vitals, tuple(fighter.effects)
        if rested:
            life, stamina = vitals.maximum_life, vitals.maximum_stamina
            vitals = Vitals(life, stamina, life, stamina)
            effects = tuple(
                each for each in effects if not (each.helpless or each.does.flees or each.does.stuck)
            )
        self.fighter = replace(fighter, vitals=vitals, effects=effects)
        self.morale = fighter.block.morale if fighter.block else "fearless"
        self.evil_value = fighter.evil_value
        self._guises: dict[tuple[tuple[str, ...], tuple[EffectState, ...]], Guise] = {}
        self._drains: tuple[str, ...] = ()
        self._sheets: dict[tuple[str, ...], Sheet] = {(): sheet}
        self._start = (
            Health(vitals, {}),
            vitals.effect_points_left(_most_points(sheet)),
            FOR_GOOD if self.fighter.breaths_left is None else self.fighter.breaths_left,
            self.under(effects),
        )
        self.reset(1)

    def reset(self, places: int) -> None:
        """`places` is how many the order has."""
        self.health, self.effect_points, self.breaths, self.guise = self._start
        self.has_fallen = self.has_fled = False
        self._drains = ()
        self.dodges: CombatantState | None = None
        self.lasting = [
            Laid(each, 1, FOR_GOOD if each.rounds is None else each.rounds * places + 1)
            for each in self.fighter.effects
        ]

    def carry_on_from(self, earlier: "CombatantState") -> None:
        self.health, self.effect_points = earlier.health, earlier.effect_points

    def wake_to_a_new_day(self) -> None:
        self.apply(Kind.NEW_DAY)
        self.effect_points = _most_points(self.fighter.sheet)

    def under(self, effects: tuple[EffectState, ...]) -> Guise:
        if not (guise := self._guises.get((self._drains, effects))):
            self._seeded.spend(_STEPS_TO_WORK_OUT)
            counted, own = in_force(list(effects)), self.combatant.fighter
            before, now = (
                [bonus for each in some for bonus in each.bonuses] for some in (own.effects, counted)
            )
            sheet = self._sheets[self._drains]
            if now != before:
                kept = (each for each in sheet.build.bonuses if each not in before)
                sheet = sheet.of(replace(sheet.build, bonuses=(*kept, *now)))
            fighter = replace(own, sheet=sheet, vitals=_AWAKE_AND_HURT, effects=tuple(counted))
            guise = self._guises[self._drains, effects] = Guise(fighter, self.combatant.spells)
        return guise

    def wear(self, lasting: list[Laid]) -> None:
        self._seeded.spend(_STEPS_TO_APPLY * len(lasting))
        self.lasting, self.guise = lasting, self.under(tuple(each.effect for each in lasting))

    def suffer_drain(self, takes: str) -> None:
        """It loses the first that the drain can take."""
        before, self._drains = self._sheets[self._drains], (*self._drains, takes)
        if self._drains not in self._sheets:
            self._seeded.spend(_STEPS_TO_DRAIN)
            losses = drainable(before.build, before.book, takes)
            self._sheets[self._drains] = before.of(losses[0].after) if losses else before
        self.effect_points = max(
            0, self.effect_points + _most_points(self._sheets[self._drains]) - _most_points(before)
        )
        self.wear(self.lasting)

    @property
    def stands(self) -> bool:
        guise, health = self.guise, self.health
        is_up = health.can_act or (guise.fights_on and health.looks == "unconscious")
        return is_up and not guise.is_out and not self.has_fled

    def apply(self, kind: Kind, amount: int = 0, face: int = 0) -> None:
        self.health = self.health.after((kind, amount, face), self._seeded)

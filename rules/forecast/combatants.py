"""What changes in a fight. Wounds go through `vitals.apply`, once for each distinct case."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rules.character.vitals import Event, Kind, Vitals, apply
from rules.forecast.seeded_dice import SeededDice
from rules.play.effect_states import DRIVEN_OFF
from rules.play.fighters import Fighter

FOR_GOOD = 10**9
_STEPS_TO_APPLY = 25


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


class CombatantState:
    """It is made once, and `reset` before each fight."""

    def __init__(self, combatant: Combatant, seeded: SeededDice, *, rested: bool = False) -> None:
        self.combatant, self.fighter, self._seeded = combatant, combatant.fighter, seeded
        if rested:
            life, stamina = self.fighter.vitals.maximum_life, self.fighter.vitals.maximum_stamina
            awake = [each for each in self.fighter.effects if not each.helpless]
            self.fighter = replace(self.fighter, vitals=Vitals(life, stamina, life, stamina), effects=awake)
        fighter, sheet = self.fighter, self.fighter.sheet
        self.fortitude = sheet.saves["fortitude"].total
        self.morale = fighter.block.morale if fighter.block else "fearless"
        self.evil_value = fighter.evil_value
        self._start = (
            Health(fighter.vitals, {}),
            fighter.vitals.effect_points_left(sheet.casting.effect_points.total) if sheet.casting else 0,
            FOR_GOOD if fighter.breaths_left is None else fighter.breaths_left,
            max((each.rounds or FOR_GOOD for each in fighter.effects if each.helpless), default=0),
            bool(fighter.lasting(DRIVEN_OFF)),
        )
        self.reset()

    def reset(self) -> None:
        self.health, self.effect_points, self.breaths, self.rounds_held, self.has_fled = self._start
        self.has_fallen = False

    @property
    def stands(self) -> bool:
        return self.health.can_act and not self.rounds_held and not self.has_fled

    def apply(self, kind: Kind, amount: int = 0, face: int = 0) -> None:
        self.health = self.health.after((kind, amount, face), self._seeded)

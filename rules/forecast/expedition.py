"""A whole adventure, played many times in order, with wounds and EP carried from place to place."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from rules.character.vitals import Kind
from rules.forecast.combatants import Combatant, CombatantState
from rules.forecast.field import Field
from rules.forecast.outlook import LEAST_FIGHTS, Chance
from rules.forecast.seeded_dice import OutOfStepsError, SeededDice
from rules.forecast.simulated_fight import Assumptions, FightResult, SimulatedFight, give_first_aid
from rules.forecast.weighing import Scales
from rules.options import Options
from rules.play.checks import succeeds
from rules.play.scripts import Script
from rules.play.traps import TrapRule
from rules.text import Refused, Text

RUNS = 500
MAX_STEPS = 8_000_000
Rest = Literal["", "short", "night"]
_AS_THINGS_STAND = Assumptions()


@dataclass(frozen=True)
class Leg:
    """One place: its traps, then its fights, and then any rest."""

    fights: Sequence[Sequence[Combatant]] = ()
    traps: Sequence[TrapRule] = ()
    rest: Rest = ""


@dataclass(frozen=True)
class LegOutlook:
    """Each is a share of all the runs."""

    reached: Chance
    someone_dies: Chance
    party_falls: Chance


@dataclass(frozen=True)
class Prospects:
    runs: int
    get_through: Chance
    someone_dies: Chance
    legs: tuple[LegOutlook, ...]
    deaths: tuple[Chance, ...]
    """Of each character."""

    @property
    def worst_leg(self) -> int | None:
        risks = [each.someone_dies.count + each.party_falls.count for each in self.legs]
        return risks.index(max(risks)) if any(risks) else None


class _Expedition:
    def __init__(
        self,
        party: Sequence[Combatant],
        legs: Sequence[Leg],
        options: Options,
        assumed: Assumptions,
        seeded: SeededDice,
    ) -> None:
        self._seeded, self._scales = seeded, Scales(options, seeded)
        self.party = [CombatantState(each, seeded, rested=assumed.rested) for each in party]
        self.field = Field(self.party, len(party), options, seeded)
        self._fights = [
            [SimulatedFight(party, foes, options, assumed, seeded) for foes in leg.fights if foes]
            for leg in legs
        ]
        self._scripts: dict[tuple[TrapRule, CombatantState], Sequence[Script]] = {}

    def gets_past(self, place: int, leg: Leg) -> bool:
        for trap in leg.traps:
            self._meet(trap)
        for fight in self._fights[place]:
            result, _rounds = fight.play(self.party)
            for state, after in zip(self.party, fight.party, strict=True):
                state.carry_on_from(after)
            if result is FightResult.LOST:
                return False
            self._heal()
        if not any(state.health.can_act for state in self.party):
            return False
        for state in self.party if leg.rest else ():
            state.apply(Kind.REST)
            if leg.rest == "night":
                state.wake_to_a_new_day()
        self._heal()
        return True

    def _meet(self, trap: TrapRule) -> None:
        """The best searcher has one try. If that fails, it springs on anyone."""
        if not (standing := [state for state in self.party if state.stands]):
            return
        tests = (state.guise.fighter.tests.get("action.search") for state in standing)
        if succeeds(self._seeded.roll(), max(each.total if each else 0 for each in tests), trap.find_dc):
            return
        victim = standing[self._seeded.roll(len(standing)) - 1]
        fighter, effects = victim.guise.fighter, victim.lasting
        if (trap, victim) not in self._scripts:
            self._scripts[trap, victim] = trap.scripts("", [fighter], fighter.sheet.book)
        for script in self._scripts[trap, victim]:
            self.field.run(script)
        victim.wear(effects)
        give_first_aid(self.party, self._seeded)
        self._heal()

    def _heal(self) -> None:
        """The healers spend what they have on the fallen and the badly wounded."""
        for healer in self.party:
            while healer.stands and healer.effect_points:
                plan = self._scales.plan(healer.guise)
                cure = next((each for each in plan.cures if 0 < each.cost <= healer.effect_points), None)
                hurt = (
                    each
                    for each in self.party
                    if each.health.life < 1 or each.health.looks == "badly_wounded"
                )
                patient = min(
                    (each for each in hurt if not each.health.is_dead),
                    key=lambda each: each.health.life,
                    default=None,
                )
                if not (cure and patient):
                    break
                healer.effect_points -= cure.cost
                self.field.run(plan.script(cure, (patient.guise,)))


def forecast_adventure(
    party: Sequence[Combatant],
    legs: Sequence[Leg],
    options: Options,
    assumptions: Assumptions = _AS_THINGS_STAND,
    *,
    seed: int = 0,
    runs: int = RUNS,
    steps: int = MAX_STEPS,
) -> Prospects:
    """Plays fewer runs if the `steps` run out. Raises `Refused` without a party, or after too few."""
    if not party:
        raise Refused(Text("A forecast needs a character to fight.", "En prognos kräver en figur som slåss."))
    counts, played = Counter[tuple[str, int]](), 0
    with suppress(OutOfStepsError):
        expedition = _Expedition(party, legs, options, assumptions, SeededDice(seed, steps))
        while played < runs:
            counts.update(_run(expedition, legs))
            played += 1
    if played < min(runs, LEAST_FIGHTS):
        reason = Text(
            "This adventure is too large to forecast. Try its encounters one by one.",
            "Äventyret är för stort för en prognos. Pröva drabbningarna en och en.",
        )
        raise Refused(reason)

    def chance(what: str, place: int = 0) -> Chance:
        return Chance(counts[what, place], played)

    return Prospects(
        played,
        chance("through"),
        chance("any death"),
        tuple(
            LegOutlook(*(chance(what, at) for what in ("reached", "death", "fell")))
            for at in range(len(legs))
        ),
        tuple(chance("died", place) for place in range(len(party))),
    )


def _run(expedition: _Expedition, legs: Sequence[Leg]) -> list[tuple[str, int]]:
    """What came to pass, and where or to whom."""
    expedition.field.reset()
    happened: list[tuple[str, int]] = []
    dead: list[int] = []
    for place, leg in enumerate(legs):
        goes_on, before = expedition.gets_past(place, leg), dead
        dead = [number for number, state in enumerate(expedition.party) if state.health.is_dead]
        happened += [("reached", place), *[("death", place)] * (dead != before)]
        if not goes_on:
            happened.append(("fell", place))
            break
    else:
        happened.append(("through", 0))
    return happened + [("any death", 0)] * bool(dead) + [("died", number) for number in dead]

"""One fight, from initiative to first aid. The tactics are here."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.character.vitals import ROUNDS_PER_MINUTE, Kind
from rules.forecast import moves
from rules.forecast.combatants import Combatant, CombatantState
from rules.forecast.plans import TURNING_FACE, Plan, Routine, Spell
from rules.forecast.seeded_dice import SeededDice
from rules.magic import turning
from rules.options import Options
from rules.play.checks import succeeds
from rules.play.order import place_in_order, wavers
from rules.terms import BASE_DC

MAX_ROUNDS = 50
_LOTS = 10**6
_STEPS_A_TURN = 3
_LOOKS_THAT_FLEE = {"timid": ("wounded", "badly_wounded"), "steady": ("badly_wounded",)}


@dataclass(frozen=True)
class Assumptions:
    """What the GM may have played differently."""

    rested: bool = False
    """The party starts unhurt, with all its effect points."""
    gang_up: bool = False
    """The foes too attack one target at a time."""
    to_the_death: bool = False
    """Morale is ignored."""


class FightResult(StrEnum):
    WON = "won"
    LOST = "lost"
    UNDECIDED = "undecided"


class _Side:
    def __init__(self, plans: list[Plan], *, gangs_up: bool) -> None:
        self.plans, self.gangs_up = plans, gangs_up
        self.states = [plan.state for plan in plans]
        self.standing: list[CombatantState] = []
        self.quarry: CombatantState | None = None
        self.wavers = False

    def muster(self) -> None:
        stands = [state.stands for state in self.states]
        self.standing = [state for state, up in zip(self.states, stands, strict=True) if up]
        self.wavers = wavers(stands)


class SimulatedFight:
    """After `play`, `party` holds the characters as the fight left them."""

    def __init__(
        self,
        party: Sequence[Combatant],
        foes: Sequence[Combatant],
        options: Options,
        assumptions: Assumptions,
        seeded: SeededDice,
    ) -> None:
        self._seeded, self._assumptions = seeded, assumptions
        self._save = Kind.DYING_SAVE if options.dying else Kind.DEATH_SAVE
        self.party = [CombatantState(each, seeded, rested=assumptions.rested) for each in party]
        self._party = _Side([Plan(state, options, seeded) for state in self.party], gangs_up=True)
        self._foes = _Side(
            [Plan(CombatantState(each, seeded), options, seeded) for each in foes],
            gangs_up=assumptions.gang_up,
        )
        self._everyone = [*self.party, *self._foes.states]
        bands: dict[object, list[tuple[Plan, _Side, _Side]]] = {}
        for own, other in (self._party, self._foes), (self._foes, self._party):
            for plan in own.plans:
                bands.setdefault(plan.state.combatant.band or plan, []).append((plan, own, other))
        self._bands = list(bands.values())

    def play(self) -> tuple[FightResult, int]:
        """How it ended, and in which round."""
        for side in self._party, self._foes:
            for state in side.states:
                state.reset()
                self._make_saves(state)
            side.quarry = None
            self._muster(side)
        rounds = self._fight([each for band in sorted(self._bands, key=self._initiative) for each in band])
        self._give_first_aid()
        if not self._party.standing:
            return FightResult.LOST, rounds
        return FightResult.UNDECIDED if self._foes.standing else FightResult.WON, rounds

    def _initiative(self, band: list[tuple[Plan, _Side, _Side]]) -> tuple[float, int, int]:
        first = band[0][0]
        return place_in_order(
            self._seeded.roll() + first.initiative, first.dexterity, self._seeded.roll(_LOTS)
        )

    def _fight(self, order: list[tuple[Plan, _Side, _Side]]) -> int:
        for number in range(1, MAX_ROUNDS + 1):
            self._seeded.spend(_STEPS_A_TURN * len(order))
            for plan, own, other in order:
                state = plan.state
                if state.rounds_held:
                    state.rounds_held -= 1
                    if not state.rounds_held:
                        self._muster(own)
                elif state.stands and other.standing:
                    self._take_turn(plan, own, other)
                if not (own.standing and other.standing):
                    return number
            if number % ROUNDS_PER_MINUTE == 0:
                for state in self._everyone:
                    state.apply(Kind.MINUTES, 1)
        return MAX_ROUNDS

    def _take_turn(self, plan: Plan, own: _Side, other: _Side) -> None:
        state = plan.state
        if self._loses_heart(state, own):
            state.has_fled = True
            self._muster(own)
        elif not (plan.cures and self._heal(plan, own)) and not self._turn_evil(plan, other):
            self._attack(plan, own, other)

    def _loses_heart(self, state: CombatantState, own: _Side) -> bool:
        if self._assumptions.to_the_death:
            return False
        return (
            own.wavers
            if state.morale == "band"
            else state.health.looks in _LOOKS_THAT_FLEE.get(state.morale, ())
        )

    def _heal(self, plan: Plan, own: _Side) -> bool:
        self._seeded.spend(len(plan.cures))
        cure = next((each for each in plan.cures if each[0].cost <= plan.state.effect_points), None)
        if not cure:
            return False
        self._seeded.spend(len(own.states))
        in_need = [
            state
            for state in own.states
            if (state.health.life < 1 or state.health.looks == "badly_wounded")
            and not (state.health.is_dead or state.has_fled)
        ]
        if not in_need:
            return False
        spell, script = cure
        plan.state.effect_points -= spell.cost
        moves.cast([(min(in_need, key=lambda state: state.health.life), script)], self._seeded)
        self._muster(own)
        return True

    def _turn_evil(self, plan: Plan, other: _Side) -> bool:
        if plan.turning is None:
            return False
        self._seeded.spend(len(other.standing))
        values = [state.evil_value for state in other.standing]
        if not turning.driven_off(turning.pool(TURNING_FACE + plan.turning), values):
            return False
        for place in turning.driven_off(turning.pool(self._seeded.roll() + plan.turning), values):
            other.standing[place].has_fled = True
        self._muster(other)
        return True

    def _attack(self, plan: Plan, own: _Side, other: _Side) -> None:
        """With whatever would do the most damage."""
        state, target = plan.state, self._target(own, other)
        aim = plan.against(target)
        half = (len(other.standing) + 1) // 2
        best, spell = aim.routine_worth, None
        for each, worth_against_one in aim.spell_worths:
            self._seeded.spend(1)
            worth = worth_against_one * (half if each.covers_area else 1)
            if worth > best and each.cost <= state.effect_points:
                best, spell = worth, each
        breath = plan.breath
        reach = 1 if breath and breath.shape == "ray" else half
        if breath and state.breaths and aim.breath_worth * reach > best:
            state.breaths -= 1
            caught = self._around(target, other, reach)
            moves.breathe(breath, [(each, plan.against(each).cover_save) for each in caught], self._seeded)
            self._settle(caught, other)
        elif spell:
            self._cast(plan, spell, self._around(target, other, half if spell.covers_area else 1), other)
        elif aim.routine:
            self._strike(plan, aim.routine, target, own, other)

    def _cast(self, plan: Plan, spell: Spell, caught: list[CombatantState], other: _Side) -> None:
        plan.state.effect_points -= spell.cost
        moves.cast([(each, plan.against(each).scripts[spell]) for each in caught], self._seeded)
        self._settle(caught, other)

    def _strike(self, plan: Plan, routine: Routine, target: CombatantState, own: _Side, other: _Side) -> None:
        self._seeded.spend(2 * len(routine.blows))
        for place in routine.blows:
            if not target.stands:
                if not other.standing:
                    return
                target = self._target(own, other)
            if plan.against(target).swings[routine][place].at(target, self._seeded) and not target.stands:
                self._settle([target], other)

    def _target(self, own: _Side, other: _Side) -> CombatantState:
        if not (own.gangs_up and own.quarry and own.quarry.stands):
            own.quarry = other.standing[self._seeded.roll(len(other.standing)) - 1]
        return own.quarry

    def _around(self, target: CombatantState, side: _Side, count: int) -> list[CombatantState]:
        """The target, and others by lot."""
        self._seeded.spend(len(side.standing) + 2 * count)
        rest = [state for state in side.standing if state is not target]
        return [target, *(rest.pop(self._seeded.roll(len(rest)) - 1) for _ in range(count - 1))]

    def _settle(self, struck: list[CombatantState], side: _Side) -> None:
        for state in struck:
            self._make_saves(state)
        self._muster(side)

    def _make_saves(self, state: CombatantState) -> None:
        while state.health.vitals.saves_due:
            state.apply(self._save, state.fortitude, self._seeded.roll())
        state.has_fallen |= not state.stands

    def _muster(self, side: _Side) -> None:
        self._seeded.spend(len(side.states))
        side.muster()

    def _give_first_aid(self) -> None:
        """Each character still standing makes one try a minute, the best healer first, on the worst off."""
        helpers = sorted((plan.first_aid for plan in self._party.plans if plan.state.stands), reverse=True)
        while dying := [state for state in self.party if state.health.vitals.is_dying]:
            self._seeded.spend(_STEPS_A_TURN * len(self.party))
            dying.sort(key=lambda state: -state.health.life)
            for modifier in helpers:
                if dying and succeeds(self._seeded.roll(), modifier, BASE_DC):
                    dying.pop().apply(Kind.STABILISE)
            for state in dying:
                state.apply(Kind.MINUTES, 1)

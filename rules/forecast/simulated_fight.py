"""One fight, from initiative to first aid. The tactics are here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.character.vitals import Kind
from rules.forecast.combatants import Combatant, CombatantState
from rules.forecast.field import Field
from rules.forecast.plans import TURNING_FACE, Plan, Routine, Spell
from rules.forecast.seeded_dice import SeededDice
from rules.forecast.weighing import Scales
from rules.magic import turning
from rules.options import Options
from rules.play.aiming import takes_hold, would_end
from rules.play.checks import succeeds
from rules.play.order import loses_heart, place_in_order, wavers
from rules.terms import BASE_DC

MAX_ROUNDS = 50
_LOTS = 10**6
_STEPS_A_TURN = 3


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
    def __init__(self, states: list[CombatantState], *, gangs_up: bool) -> None:
        self.states, self.gangs_up = states, gangs_up
        self.standing: list[CombatantState] = []
        self.quarry: CombatantState | None = None
        self.wavers = False

    def muster(self) -> None:
        stands = [state.stands for state in self.states]
        self.standing = [state for state, up in zip(self.states, stands, strict=True) if up]
        self.wavers = wavers(stands)


_Band = list[tuple[CombatantState, _Side, _Side]]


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
        self.party = [CombatantState(each, seeded, rested=assumptions.rested) for each in party]
        self._party = _Side(self.party, gangs_up=True)
        self._foes = _Side([CombatantState(each, seeded) for each in foes], gangs_up=assumptions.gang_up)
        bands: dict[object, _Band] = {}
        for own, other in (self._party, self._foes), (self._foes, self._party):
            for state in own.states:
                bands.setdefault(state.combatant.band or state, []).append((state, own, other))
        self._bands = list(bands.values())
        self._field = Field([*self.party, *self._foes.states], len(bands), options, seeded)
        self._scales = Scales(options, seeded)
        self._flanked: set[CombatantState] = set()
        """Those whose backs are turned to the next who flanks them in this round."""

    def play(self, party: Sequence[CombatantState] = ()) -> tuple[FightResult, int]:
        """How it ended, and in which round. The characters have the wounds and EP of `party`, if given."""
        self._field.reset()
        for state, before in zip(self.party, party, strict=False):
            state.carry_on_from(before)
        self._party.quarry = self._foes.quarry = None
        self._muster()
        rounds = self._fight(sorted(self._bands, key=self._initiative))
        if self._foes.standing:
            self._field.leave_to_their_fate(self.party)
        give_first_aid(self.party, self._seeded)
        if not self._party.standing:
            return FightResult.LOST, rounds
        return FightResult.UNDECIDED if self._foes.standing else FightResult.WON, rounds

    def _initiative(self, band: _Band) -> tuple[float, int, int]:
        sheet = band[0][0].fighter.sheet
        rolled = self._seeded.roll() + sheet.initiative.total
        return place_in_order(rolled, sheet.attributes["dexterity"].total, self._seeded.roll(_LOTS))

    def _fight(self, order: list[_Band]) -> int:
        field = self._field
        for number in range(1, MAX_ROUNDS + 1):
            self._seeded.spend(_STEPS_A_TURN * len(field.states))
            self._flanked.clear()
            for band in order:
                field.reach_next_place()
                for state, own, other in band:
                    self._muster()
                    if own.standing and other.standing:
                        self._take_turn(state, own, other)
                        self._muster()
                    if not (own.standing and other.standing):
                        return number
            field.end_round()
        self._muster()
        return MAX_ROUNDS

    def _take_turn(self, state: CombatantState, own: _Side, other: _Side) -> None:
        guise = state.guise
        if not state.stands:
            self._field.save_at_its_turn(state)
            return
        if guise.is_stuck:
            if guise.best_escape:
                self._field.run(guise.best_escape)
            return
        if not self._assumptions.to_the_death and loses_heart(
            state.morale, state.health.looks, band_wavers=own.wavers
        ):
            state.has_fled = self._field.has_changed = True
            return
        plan = self._scales.plan(guise)
        is_busy = (
            guise.keeps_others_held
            or (plan.cures and self._heal(state, plan, own))
            or (plan.freeing and self._free(state, plan, own))
            or self._turn_evil(state, plan, other)
        )
        if not is_busy:
            self._attack(state, plan, own, other)
        plan = self._scales.plan(state.guise)
        for routine in plan.conjured:
            self._strike(state, plan, routine, None, own, other)

    def _heal(self, state: CombatantState, plan: Plan, own: _Side) -> bool:
        self._seeded.spend(len(plan.cures))
        cure = next((each for each in plan.cures if each.cost <= state.effect_points), None)
        if not cure:
            return False
        self._seeded.spend(len(own.states))
        in_need = [
            each
            for each in own.states
            if (each.health.life < 1 or each.health.looks == "badly_wounded")
            and not (each.health.is_dead or each.has_fled or each.guise.has_fled)
        ]
        if in_need:
            self._cast(state, plan, cure, [min(in_need, key=lambda each: each.health.life)])
        return bool(in_need)

    def _free(self, state: CombatantState, plan: Plan, own: _Side) -> bool:
        self._seeded.spend(len(own.states))
        for friend in (each for each in own.states if each.guise.is_out and each.health.can_act):
            fighter = friend.guise.fighter
            for spell in (each for each in plan.freeing if each.cost <= state.effect_points):
                self._seeded.spend(_STEPS_A_TURN)
                way = spell.cast.way
                holding = (
                    each for each in fighter.effects if each.helpless or each.does.flees or each.does.charmed
                )
                if takes_hold(way.affects, fighter, is_foe=False) and all(
                    would_end(way, each) for each in holding
                ):
                    self._cast(state, plan, spell, [friend])
                    return True
        return False

    def _turn_evil(self, state: CombatantState, plan: Plan, other: _Side) -> bool:
        if plan.turning is None:
            return False
        self._seeded.spend(len(other.standing))
        values = [each.evil_value for each in other.standing]
        if not turning.driven_off(turning.pool(TURNING_FACE + plan.turning), values):
            return False
        self._field.act(state, is_hostile=False)
        for place in turning.driven_off(turning.pool(self._seeded.roll() + plan.turning), values):
            other.standing[place].has_fled = self._field.has_changed = True
        return True

    def _attack(self, state: CombatantState, plan: Plan, own: _Side, other: _Side) -> None:
        """With whatever would do, or spare, the most damage."""
        target = self._target(own, other)
        aim = plan.against(target.guise)
        state.dodges = target if plan.dodges else None
        half = (len(other.standing) + 1) // 2
        best, spell = aim.routine_worth, None
        for each in (*plan.harmful, *plan.helpful) if state.effect_points else ():
            if (
                each.cost <= state.effect_points
                and (worth := self._worth(state, plan, each, target, own, other)) > best
            ):
                best, spell = worth, each
        reach = 1 if plan.breath and plan.breath.shape == "ray" else half
        if plan.breath and state.breaths and aim.breath_worth * reach > best:
            state.breaths -= 1
            self._cast(state, plan, None, self._around(target, other, reach))
        elif spell in plan.harmful:
            self._cast(
                state, plan, spell, self._around(target, other, half if spell and spell.covers_area else 1)
            )
        elif spell:
            self._cast(state, plan, spell, own.standing if spell.covers_area else [state])
        elif aim.routine:
            self._field.act(state, is_hostile=True)
            foes_each = len(other.standing) / len(own.standing)
            if plan.expertise and self._scales.of_expertise(plan, state, target.guise, foes_each) > 0:
                self._field.lay(state, replace(plan.expertise, rounds=1))
                plan = self._scales.plan(state.guise)
            if routine := plan.against(target.guise).routine:
                self._strike(state, plan, routine, target, own, other)

    def _worth(
        self,
        state: CombatantState,
        plan: Plan,
        spell: Spell,
        target: CombatantState,
        own: _Side,
        other: _Side,
    ) -> float:
        self._seeded.spend(_STEPS_A_TURN)
        if spell in plan.helpful:
            foes_each, friends = (
                len(other.standing) / len(own.standing),
                own.standing if spell.covers_area else [state],
            )
            self._seeded.spend(_STEPS_A_TURN * len(friends))
            return sum(self._scales.of_help(plan, spell, each, target.guise, foes_each) for each in friends)
        count = (len(other.standing) + 1) // 2 if spell.covers_area else 1
        if hit_dice := spell.cast.way.affects.hit_dice:
            count = min(count, hit_dice // plan.against(target.guise).scripts[spell].targets[0].hit_dice)
        return count * self._scales.of_harm(plan, spell, target)

    def _cast(
        self, state: CombatantState, plan: Plan, spell: Spell | None, targets: list[CombatantState]
    ) -> None:
        """With no `spell`, it breathes."""
        script = plan.script(spell, tuple(each.guise for each in targets))
        state.effect_points -= spell.cost if spell else 0
        self._field.act(state, is_hostile=not spell or spell.cast.way.is_hostile)
        self._field.run(script)

    def _strike(
        self,
        state: CombatantState,
        plan: Plan,
        routine: Routine,
        target: CombatantState | None,
        own: _Side,
        other: _Side,
    ) -> None:
        self._seeded.spend(2 * len(routine.blows))
        flanks: dict[CombatantState, bool] = {}
        for place in routine.blows:
            if not (target and target.stands):
                self._muster()
                if not other.standing:
                    return
                target = self._target(own, other)
            if plan.flanks and target not in flanks:
                flanks[target] = target in self._flanked
                self._flanked ^= {target}
            aim = plan.against(target.guise, flanks.get(target, False), target.dodges is state)
            aim.swings[routine][place].at(target, self._field)

    def _target(self, own: _Side, other: _Side) -> CombatantState:
        if not (own.gangs_up and own.quarry and own.quarry.stands):
            own.quarry = other.standing[self._seeded.roll(len(other.standing)) - 1]
        return own.quarry

    def _around(self, target: CombatantState, side: _Side, count: int) -> list[CombatantState]:
        """The target, and others by lot, in the side's order."""
        self._seeded.spend(len(side.standing) + 2 * count)
        rest = [state for state in side.standing if state is not target]
        caught = {target, *(rest.pop(self._seeded.roll(len(rest)) - 1) for _ in range(count - 1))}
        return [state for state in side.standing if state in caught]

    def _muster(self) -> None:
        if self._field.has_changed:
            self._field.has_changed = False
            self._seeded.spend(len(self._field.states))
            self._party.muster()
            self._foes.muster()


def give_first_aid(party: Sequence[CombatantState], seeded: SeededDice) -> None:
    """Each character still standing makes one try a minute, the best healer first, on the worst off."""
    while dying := [state for state in party if state.health.vitals.is_dying]:
        seeded.spend(_STEPS_A_TURN * len(party))
        skills = (state.guise.fighter.tests.get("action.heal") for state in party if state.stands)
        dying.sort(key=lambda state: -state.health.life)
        for modifier in sorted((each.total if each else 0 for each in skills), reverse=True):
            if dying and succeeds(seeded.roll(), modifier, BASE_DC):
                dying.pop().apply(Kind.STABILISE)
        for state in dying:
            state.apply(Kind.MINUTES, 1)

"""One fight, from initiative to first aid. The tactics are here."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.character.vitals import ROUNDS_PER_MINUTE, Kind
from rules.forecast import moves
from rules.forecast.combatants import Body, Combatant
from rules.forecast.plans import TURNING_FACE, Plan, Routine, Spell
from rules.forecast.seeded_dice import Luck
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


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"
    UNDECIDED = "undecided"


class _Side:
    def __init__(self, plans: list[Plan], *, gangs_up: bool) -> None:
        self.plans, self.gangs_up = plans, gangs_up
        self.bodies = [plan.body for plan in plans]
        self.standing: list[Body] = []
        self.quarry: Body | None = None
        self.wavers = False

    def muster(self) -> None:
        stands = [body.stands for body in self.bodies]
        self.standing = [body for body, up in zip(self.bodies, stands, strict=True) if up]
        self.wavers = wavers(stands)


class Bout:
    """After `play`, `party` holds the characters as the fight left them."""

    def __init__(
        self,
        party: Sequence[Combatant],
        foes: Sequence[Combatant],
        options: Options,
        assumptions: Assumptions,
        luck: Luck,
    ) -> None:
        self._luck, self._assumptions = luck, assumptions
        self._save = Kind.DYING_SAVE if options.dying else Kind.DEATH_SAVE
        self.party = [Body(each, luck, rested=assumptions.rested) for each in party]
        self._party = _Side([Plan(body, options, luck) for body in self.party], gangs_up=True)
        self._foes = _Side(
            [Plan(Body(each, luck), options, luck) for each in foes], gangs_up=assumptions.gang_up
        )
        self._everyone = [*self.party, *self._foes.bodies]
        bands: dict[object, list[tuple[Plan, _Side, _Side]]] = {}
        for own, other in (self._party, self._foes), (self._foes, self._party):
            for plan in own.plans:
                bands.setdefault(plan.body.combatant.band or plan, []).append((plan, own, other))
        self._bands = list(bands.values())

    def play(self) -> tuple[Ending, int]:
        """How it ended, and in which round."""
        for side in self._party, self._foes:
            for body in side.bodies:
                body.reset()
                self._make_saves(body)
            side.quarry = None
            self._muster(side)
        rounds = self._fight([each for band in sorted(self._bands, key=self._initiative) for each in band])
        self._give_first_aid()
        if not self._party.standing:
            return Ending.LOST, rounds
        return Ending.UNDECIDED if self._foes.standing else Ending.WON, rounds

    def _initiative(self, band: list[tuple[Plan, _Side, _Side]]) -> tuple[float, int, int]:
        first = band[0][0]
        return place_in_order(self._luck.roll() + first.initiative, first.dexterity, self._luck.roll(_LOTS))

    def _fight(self, order: list[tuple[Plan, _Side, _Side]]) -> int:
        for number in range(1, MAX_ROUNDS + 1):
            self._luck.spend(_STEPS_A_TURN * len(order))
            for plan, own, other in order:
                body = plan.body
                if body.rounds_held:
                    body.rounds_held -= 1
                    if not body.rounds_held:
                        self._muster(own)
                elif body.stands and other.standing:
                    self._take_turn(plan, own, other)
                if not (own.standing and other.standing):
                    return number
            if number % ROUNDS_PER_MINUTE == 0:
                for body in self._everyone:
                    body.befall(Kind.MINUTES, 1)
        return MAX_ROUNDS

    def _take_turn(self, plan: Plan, own: _Side, other: _Side) -> None:
        body = plan.body
        if self._loses_heart(body, own):
            body.has_fled = True
            self._muster(own)
        elif not (plan.cures and self._heal(plan, own)) and not self._turn_evil(plan, other):
            self._attack(plan, own, other)

    def _loses_heart(self, body: Body, own: _Side) -> bool:
        if self._assumptions.to_the_death:
            return False
        return (
            own.wavers
            if body.morale == "band"
            else body.health.looks in _LOOKS_THAT_FLEE.get(body.morale, ())
        )

    def _heal(self, plan: Plan, own: _Side) -> bool:
        self._luck.spend(len(plan.cures))
        cure = next((each for each in plan.cures if each[0].cost <= plan.body.effect_points), None)
        if not cure:
            return False
        self._luck.spend(len(own.bodies))
        in_need = [
            body
            for body in own.bodies
            if (body.health.life < 1 or body.health.looks == "badly_wounded")
            and not (body.health.is_dead or body.has_fled)
        ]
        if not in_need:
            return False
        spell, script = cure
        plan.body.effect_points -= spell.cost
        moves.cast([(min(in_need, key=lambda body: body.health.life), script)], self._luck)
        self._muster(own)
        return True

    def _turn_evil(self, plan: Plan, other: _Side) -> bool:
        if plan.turning is None:
            return False
        self._luck.spend(len(other.standing))
        values = [body.evil_value for body in other.standing]
        if not turning.driven_off(turning.pool(TURNING_FACE + plan.turning), values):
            return False
        for place in turning.driven_off(turning.pool(self._luck.roll() + plan.turning), values):
            other.standing[place].has_fled = True
        self._muster(other)
        return True

    def _attack(self, plan: Plan, own: _Side, other: _Side) -> None:
        """With whatever would do the most damage."""
        body, target = plan.body, self._target(own, other)
        aim = plan.against(target)
        half = (len(other.standing) + 1) // 2
        best, spell = aim.routine_worth, None
        for each, worth_against_one in aim.spell_worths:
            self._luck.spend(1)
            worth = worth_against_one * (half if each.covers_area else 1)
            if worth > best and each.cost <= body.effect_points:
                best, spell = worth, each
        breath = plan.breath
        reach = 1 if breath and breath.shape == "ray" else half
        if breath and body.breaths and aim.breath_worth * reach > best:
            body.breaths -= 1
            caught = self._around(target, other, reach)
            moves.breathe(breath, [(each, plan.against(each).cover_save) for each in caught], self._luck)
            self._settle(caught, other)
        elif spell:
            self._cast(plan, spell, self._around(target, other, half if spell.covers_area else 1), other)
        elif aim.routine:
            self._strike(plan, aim.routine, target, own, other)

    def _cast(self, plan: Plan, spell: Spell, caught: list[Body], other: _Side) -> None:
        plan.body.effect_points -= spell.cost
        moves.cast([(each, plan.against(each).scripts[spell]) for each in caught], self._luck)
        self._settle(caught, other)

    def _strike(self, plan: Plan, routine: Routine, target: Body, own: _Side, other: _Side) -> None:
        self._luck.spend(2 * len(routine.blows))
        for place in routine.blows:
            if not target.stands:
                if not other.standing:
                    return
                target = self._target(own, other)
            if plan.against(target).swings[routine][place].at(target, self._luck) and not target.stands:
                self._settle([target], other)

    def _target(self, own: _Side, other: _Side) -> Body:
        if not (own.gangs_up and own.quarry and own.quarry.stands):
            own.quarry = other.standing[self._luck.roll(len(other.standing)) - 1]
        return own.quarry

    def _around(self, target: Body, side: _Side, count: int) -> list[Body]:
        """The target, and others by lot."""
        self._luck.spend(len(side.standing) + 2 * count)
        rest = [body for body in side.standing if body is not target]
        return [target, *(rest.pop(self._luck.roll(len(rest)) - 1) for _ in range(count - 1))]

    def _settle(self, struck: list[Body], side: _Side) -> None:
        for body in struck:
            self._make_saves(body)
        self._muster(side)

    def _make_saves(self, body: Body) -> None:
        while body.health.vitals.saves_due:
            body.befall(self._save, body.fortitude, self._luck.roll())
        body.has_fallen |= not body.stands

    def _muster(self, side: _Side) -> None:
        self._luck.spend(len(side.bodies))
        side.muster()

    def _give_first_aid(self) -> None:
        """Each character still standing makes one try a minute, the best healer first, on the worst off."""
        helpers = sorted((plan.first_aid for plan in self._party.plans if plan.body.stands), reverse=True)
        while dying := [body for body in self.party if body.health.vitals.is_dying]:
            self._luck.spend(_STEPS_A_TURN * len(self.party))
            dying.sort(key=lambda body: -body.health.life)
            for modifier in helpers:
                if dying and succeeds(self._luck.roll(), modifier, BASE_DC):
                    dying.pop().befall(Kind.STABILISE)
            for body in dying:
                body.befall(Kind.MINUTES, 1)

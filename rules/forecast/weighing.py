"""What an effect that lasts is worth, counted as damage dealt or spared."""

from dataclasses import replace

from rules.forecast.combatants import CombatantState, Guise
from rules.forecast.moves import chance_to_take_hold
from rules.forecast.plans import Plan, Spell
from rules.forecast.seeded_dice import SeededDice
from rules.options import Options
from rules.play.casting import Casting

_ROUNDS_AHEAD = 3
_IMAGES_RECKONED = 2
_IF_IT_CAN_GET_LOOSE = 0.5


class Scales:
    """It remembers every plan and every weighing, by the guises that they were made for."""

    def __init__(self, options: Options, seeded: SeededDice) -> None:
        self._options, self._seeded = options, seeded
        self._plans: dict[Guise, Plan] = {}
        self._hindrances: dict[tuple[Spell, Guise], tuple[float, float]] = {}
        self._gains: dict[tuple[Spell | None, Guise, Guise], tuple[float, float]] = {}

    def plan(self, guise: Guise) -> Plan:
        if not (plan := self._plans.get(guise)):
            plan = self._plans[guise] = Plan(guise, self._options, self._seeded)
        return plan

    def _threat(self, attacker: Guise, target: Guise) -> float:
        return 0 if attacker.is_out else self.plan(attacker).against(target).threat

    def of_harm(self, plan: Plan, spell: Spell, target: CombatantState) -> float:
        """On one foe. To take it out is worth all that it has left."""
        aim = plan.against(target.guise)
        if (key := (spell, target.guise)) not in self._hindrances:
            self._hindrances[key] = self._hindrance(plan.guise, aim.scripts[spell], target)
        taken_out, spared = self._hindrances[key]
        return (
            aim.spell_worths[spell] + spared + taken_out * (target.health.life + target.health.vitals.stamina)
        )

    def _hindrance(self, caster: Guise, script: Casting, target: CombatantState) -> tuple[float, float]:
        if not script.lasting:
            return 0, 0
        chance, after = chance_to_take_hold(script), _with(target, script)
        if after.is_out or after.is_stuck:
            is_loose = after.is_stuck or after.saves_at_its_turn or script.kept_up
            return 0 if target.guise.is_stuck else chance * (_IF_IT_CAN_GET_LOOSE if is_loose else 1), 0
        return 0, chance * _rounds(script) * (
            self._threat(target.guise, caster) - self._threat(after, caster)
        )

    def of_help(
        self, plan: Plan, spell: Spell, friend: CombatantState, foe: Guise, foes_each: float
    ) -> float:
        """On one friend, who has `foes_each` like this one against it."""
        if (key := (spell, friend.guise, foe)) not in self._gains:
            script, before = plan.script(spell, (friend.guise,)), friend.guise
            assert isinstance(script, Casting)
            after, rounds = _with(friend, script), _rounds(script) * chance_to_take_hold(script)
            dealt = self._threat(after, foe) - self._threat(before, foe)
            self._gains[key] = rounds * dealt, rounds * (self._threat(foe, before) - self._threat(foe, after))
        dealt, spared = self._gains[key]
        return dealt + spared * foes_each

    def of_expertise(self, plan: Plan, state: CombatantState, foe: Guise, foes_each: float) -> float:
        """For one round."""
        before = state.guise
        if (key := (None, before, foe)) not in self._gains:
            assert plan.expertise
            after = state.under((*before.fighter.effects, replace(plan.expertise, rounds=1)))
            dealt = self.plan(after).against(foe).routine_worth - plan.against(foe).routine_worth
            self._gains[key] = dealt, self._threat(foe, before) - self._threat(foe, after)
        dealt, spared = self._gains[key]
        return dealt + spared * foes_each


def _with(state: CombatantState, script: Casting) -> Guise:
    lasting, effects = script.lasting, tuple(state.guise.fighter.effects)
    if not lasting or any(each.key == lasting.key for each in effects):
        return state.guise
    images = [replace(lasting, serial=place + 1) for place in range(_IMAGES_RECKONED * lasting.is_image)]
    return state.under((*effects, *(images or [lasting])))


def _rounds(script: Casting) -> int:
    lasting = script.lasting
    if not lasting or not {"attacking", "concentration"}.isdisjoint(lasting.does.ends_on):
        return 1
    return min(_ROUNDS_AHEAD, lasting.rounds or _ROUNDS_AHEAD)

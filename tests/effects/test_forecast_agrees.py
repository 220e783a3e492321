"""From the same deeds and dice, the forecast and the table come to the same wounds and effects."""

from collections import Counter
from random import Random

import pytest

from rolls import actions as rolls
from rules.forecast.combatants import Combatant, CombatantState
from rules.forecast.field import Field
from rules.forecast.seeded_dice import SeededDice
from rules.forecast.weighing import Scales
from rules.options import Options
from sessions.play.casting import spells_of
from tests.effects.steps import beast, cast_on, mage, priest

FOES = ["skeleton", "werewolf", "bog_leech", "gelatinkub", "berserker", "vatte", "cave_spider", "guard"]
OPENINGS = ["charm_person", "spiritual_hammer"]


def is_charmed(state):
    return any(each.does.charmed for each in state.guise.fighter.effects)


class Luck(SeededDice):
    """All dice of a size show the same until it turns, so the order of the rolls does not matter."""

    share = 0.5

    def roll(self, sides=20):
        return int(self.share * sides) + 1


@pytest.mark.parametrize(("seed", "openings"), [*((seed, []) for seed in range(4)), (3, OPENINGS)])
def test_a_fight_of_random_deeds(evening, monkeypatch, seed, openings):
    chance, luck = Random(10 + seed), Luck(0, 10**9)
    tough = {"stamina": [6] * 5}
    party = [mage(evening, using=["dagger"], **tough), priest(evening, using=["staff"], **tough)]
    foes = [beast(evening, key, life=9) for key in FOES[2 * seed :][:2] + FOES[2 * seed - 3 :][:1]]
    evening.fight(*party, *foes)
    order = [evening.now(slot.members[0].creature) for slot in evening.seen_by(evening.gm).fight.order]
    states = {each: CombatantState(Combatant(each.fighter, spells_of(each)), luck) for each in order}
    field, scales = Field(list(states.values()), len(order), Options(), luck), Scales(Options(), luck)
    monkeypatch.setattr(rolls, "roller", luck.roll)
    field.reset()
    seen, hammered = set(), {}

    def strike_with_the_hammer(state):
        plan, target = scales.plan(state.guise), hammered.get(state)
        is_there = target and target.health.can_act and not (target.guise.has_fled or is_charmed(target))
        for routine in plan.conjured if is_there else ():
            plan.against(target.guise).swings[routine][0].at(target, field)

    def act(creature, state):
        plan = scales.plan(state.guise)
        others = [
            each
            for each in order
            if each.is_monster != creature.is_monster
            and not states[each].health.is_dead
            and not is_charmed(states[each])
        ]
        spells = [
            each
            for each in (*plan.harmful, *plan.helpful)
            if each.cost <= state.effect_points and not (each.cast.way.strikes and plan.conjured)
        ]
        first = [each for each in spells if each.cast.use.key in {*openings} - seen]
        if others and spells and (first or chance.random() < 0.6):
            spell = chance.choice(first or spells)
            target = chance.choice(others) if spell in plan.harmful else creature
            script = plan.script(spell, (states[target].guise,))
            field.act(state, is_hostile=spell.cast.way.is_hostile), field.run(script)
            state.effect_points -= spell.cost
            if spell.cast.way.strikes:
                hammered[state] = states[target := chance.choice(others)]
                strike_with_the_hammer(state)
            cast_on(evening, creature, spell.cast.use.key, target)
        elif others:
            target, routine = chance.choice(others), plan.routines[0]
            swing = plan.against(states[target].guise).swings[routine][0]
            field.act(state, is_hostile=True)
            if len(routine.blows) == 1:
                swing.at(states[target], field), evening.attack(creature, target, power=swing.power)

    def compare():
        while evening.waiting():
            evening.answer()
        for creature, state in states.items():
            now, health = evening.now(creature), state.health.vitals
            keys = Counter(each.key for each in now.effects)
            assert (health.life, health.stamina, health.condition) == (
                now.vitals.life,
                now.vitals.stamina,
                now.vitals.condition,
            )
            assert Counter(each.key for each in state.guise.fighter.effects) == keys
            seen.update(keys)

    field.reach_next_place()
    place = 0
    for _turn in range(35):
        luck.share = chance.random()
        creature = order[place]
        assert evening.acting() == (field.round, creature.name)
        had_a_hammer = bool(scales.plan(states[creature].guise).conjured)
        if states[creature].stands and not states[creature].guise.is_stuck:
            act(creature, states[creature])
        compare()
        if not any(each.stands for each in states.values()):
            break
        luck.share, has_a_turn = chance.random(), False
        if had_a_hammer:
            strike_with_the_hammer(states[creature])
        while not has_a_turn:
            place = (place + 1) % len(order)
            if not place:
                field.end_round()
            field.reach_next_place()
            state = states[order[place]]
            # The charmed keep their turns at the table, and do nothing to the party with them.
            has_a_turn = state.stands or (is_charmed(state) and not state.guise.fighter.is_passed_over)
            field.save_at_its_turn(state)
        evening.next_turn()
        compare()
    assert len(seen) >= 3, seen
    assert seen >= {*openings}

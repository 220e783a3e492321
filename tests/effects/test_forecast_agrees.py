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
# What follows from these is a choice in the forecast, and at the table a rule.
APART = {"charm_person", "spiritual_hammer"}


class Luck(SeededDice):
    """All dice of a size show the same until it turns, so the order of the rolls does not matter."""

    share = 0.5

    def roll(self, sides=20):
        return int(self.share * sides) + 1


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_of_random_deeds(evening, monkeypatch, seed):
    chance, luck = Random(seed), Luck(0, 10**9)
    tough = {"stamina": [6] * 5}
    party = [mage(evening, using=["dagger"], **tough), priest(evening, using=["staff"], **tough)]
    foes = [beast(evening, key, life=9) for key in FOES[2 * seed :][:2] + FOES[2 * seed - 3 :][:1]]
    evening.fight(*party, *foes)
    order = [evening.now(slot.members[0].creature) for slot in evening.seen_by(evening.gm).fight.order]
    states = {each: CombatantState(Combatant(each.fighter, spells_of(each)), luck) for each in order}
    field, scales = Field(list(states.values()), len(order), Options(), luck), Scales(Options(), luck)
    monkeypatch.setattr(rolls, "roller", luck.roll)
    field.reset()
    seen = set()

    def act(creature, state):
        plan = scales.plan(state.guise)
        others = [
            each
            for each in order
            if each.is_monster != creature.is_monster and not states[each].health.is_dead
        ]
        spells = [
            each
            for each in (*plan.harmful, *plan.helpful)
            if each.cost <= state.effect_points and each.cast.use.key not in APART
        ]
        if others and spells and chance.random() < 0.6:
            spell = chance.choice(spells)
            target = chance.choice(others) if spell in plan.harmful else creature
            script = plan.script(spell, (states[target].guise,))
            field.act(state, is_hostile=spell.cast.way.is_hostile), field.run(script)
            state.effect_points -= spell.cost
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
        if not states[creature].guise.is_stuck:
            act(creature, states[creature])
        compare()
        if not any(each.stands for each in states.values()):
            break
        luck.share, stands = chance.random(), False
        while not stands:
            place = (place + 1) % len(order)
            if not place:
                field.end_round()
            field.reach_next_place()
            stands = states[order[place]].stands
            field.save_at_its_turn(states[order[place]])
        evening.next_turn()
        compare()
    assert len(seen) >= 3, seen

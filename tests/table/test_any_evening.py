"""Whatever happens in whatever order, vitals are the replay's, no point is lost, and open pages are right."""

from contextlib import suppress

from django.db import connection, transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from campaign.models import Undo
from characters.models import ActiveEffect, Creature, Currency, DeathSave, Ending
from characters.vitals import rests
from rolls import actions as rolls
from rolls.models import Attempt, Roll, State
from rules.character.vitals import Kind, Vitals, apply, decided
from rules.dice import seeded_roller
from rules.text import Refused
from sessions.models import FollowUp
from sessions.play import gm_overrides, scenes
from tests.effects.steps import beast, cast_on, priest, warlock
from tests.table.watching import Room, everyone

POINTS = 50
any_of = st.integers(0, 5)


def from_the_start(creature):
    """Every event that stands, each wound followed by its death save if that has been rolled."""
    saves = {
        save.wound_id: save for save in DeathSave.objects.filter(wound__creature=creature, roll__void=False)
    }
    vitals = Vitals()
    for row in creature.vital_events.filter(void=False):
        vitals = apply(vitals, row.as_rule())
        if (save := saves.pop(row.pk, None)) and save.roll.result:
            assert save.roll.parts[-1].amount == vitals.life <= 0
            vitals = apply(vitals, decided(Kind(save.kind), save.roll.result.success))
    assert not saves, "A death save stands without its wound"
    return vitals


def test_cached_vitals_equal_the_replay_and_points_add_up(evening, monkeypatch):
    tyra = evening.hero(stamina=[4], using=["dagger"], fate=POINTS, hero=POINTS - 5)
    evening.cast.set_options(hero_points=True)  # Which brings the other five.
    troll = evening.foe(life=4, defence=8, bonus=0, damage="1t8", stated={"stamina": 2})
    leech = evening.foe("Igel", damage="1t2", riders=["blood_drain"], blood_drain={})
    orjan, berserker = priest(evening), beast(evening, "berserker", life=3)
    witch = warlock(evening, "sleep", "web", "mirror_image", "invisibility", "charm_person")
    evening.fight(tyra, troll, leech, orjan, berserker, witch)
    spells = [
        *((orjan, key, berserker) for key in ("hold_person", "spiritual_hammer", "remove_fear.frighten")),
        *((witch, key, tyra) for key in ("sleep", "web", "charm_person")),
        *((witch, key, witch) for key in ("mirror_image", "invisibility")),
    ]
    gm, creatures, log = (
        evening.gm,
        [tyra, troll, leech, orjan, berserker, witch],
        evening.cast.campaign.log.unfiltered(),
    )
    rerolls = []

    class Table(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.start = transaction.savepoint()
            self.boosts = 0
            self.room = Room(evening.cast.campaign, *everyone(evening.cast))
            connection.execute_wrappers.append(self.room.hear)

        def teardown(self):
            connection.execute_wrappers.pop()
            transaction.savepoint_rollback(self.start)

        @initialize(seed=st.integers(0, 1000), dying=st.booleans())
        def sit_down(self, seed, dying):
            monkeypatch.setattr(rolls, "roller", seeded_roller(seed))
            evening.cast.set_options(dying=dying)
            # Hypothesis leaves rules out at random, and no evening should be without this one.
            self.reroll_the_oldest_hit()
            self.reroll_the_oldest_hit()

        @rule(
            pair=st.sampled_from(
                [(troll, tyra), (tyra, troll), (leech, tyra), (tyra, berserker), (tyra, witch)]
            ),
            answers=st.booleans(),
        )
        def attack(self, pair, answers):
            with suppress(Refused):
                evening.attack(*pair)
            if answers:
                self.answer()

        @rule(spell=st.sampled_from(spells), answers=st.booleans())
        def cast(self, spell, answers):
            with suppress(Refused):
                cast_on(evening, *spell)
            if answers:
                self.answer()

        @rule()
        def answer(self):
            if evening.waiting():
                evening.answer()
            for roll in evening.rolls(state=State.UNDECIDED):
                evening.keep(roll)

        @rule(back=any_of, boost=st.booleans())
        def strike_and_reroll(self, back, boost):
            self.attack((troll, tyra), answers=True)
            roll = evening.rolls(participants__creature=tyra)[-1 - back :][0]
            with suppress(Refused):
                evening.reroll(tyra, roll)
                rerolls.append(roll.purpose)
                if boost:
                    evening.boost(roll)
                    self.boosts += 1

        @rule()
        def reroll_the_oldest_hit(self):
            self.attack((troll, tyra), answers=True)
            attacks = evening.rolls(purpose="attack", scene=evening.seen_by(gm).campaign.scene)
            if hit := next((roll for roll in attacks if roll.result and roll.result.success), None):
                evening.reroll(tyra, hit)
                rerolls.append("hit" if evening.rolls(hit.entry, "damage") else "hit to miss")

        @rule(who=st.sampled_from([tyra, troll]), amount=st.integers(1, 9))
        def heal(self, who, amount):
            with suppress(Refused):
                gm_overrides.hurt_or_heal(gm, who.uid, amount, heal=True)

        @rule(how=st.sampled_from(["rest", "night", "minute", "turn", "scene"]))
        def move_on(self, how):
            {
                "rest": lambda: rests.rest(gm, let_die=True),
                "night": lambda: rests.new_day(gm, let_die=True),
                "minute": lambda: rests.let_time_pass(gm, 10, let_die=True),
                "turn": evening.next_turn,
                "scene": lambda: scenes.close_scene(gm),
            }[how]()

        @rule(back=any_of)
        def undo(self, back):
            if entries := list(log.filter(undo=Undo.GM, reversal=None, at_table=True)[: back + 1]):
                with suppress(Refused):
                    gm_overrides.undo(gm, entries[-1].pk)

        @invariant()
        def each_open_page_and_its_frames_are_a_fresh_page(self):
            self.room.assert_all_are_as_fresh_pages()

        @invariant()
        def vitals_are_the_replay(self):
            for creature in Creature.objects.filter(pk__in=[each.pk for each in creatures]):
                assert creature.vitals == from_the_start(creature)
                waiting = Roll.objects.filter(death_save__wound__creature=creature, void=False, attempts=None)
                assert waiting.count() == len(creature.vitals.saves_due)

        @invariant()
        def nothing_stands_of_what_was_undone(self):
            for model in ActiveEffect, Ending:
                assert not model.objects.filter(void=False, entry__reversal__isnull=False)
            assert not FollowUp.objects.filter(entry__reversal__isnull=False, follower__reversal=None)

        @invariant()
        def each_point_spent_bought_one_thing(self):
            balances = dict(tyra.ledger.order_by("sequence").values_list("currency", "balance_after"))
            extra = Attempt.objects.count() - Attempt.objects.values("roll").distinct().count()
            assert (balances[Currency.FATE], balances[Currency.HERO]) == (
                POINTS - extra,
                POINTS - self.boosts,
            )

    bounds = settings(
        max_examples=6,
        stateful_step_count=15,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(Table, settings=bounds)
    assert "hit to miss" in rerolls

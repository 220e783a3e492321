import pytest

from characters.access import CharacterAccess
from characters.advancement.improvements import buy_improvement
from characters.files.download import portable
from rolls.models import State
from rules.character.build import Choice
from rules.magic.casts import Manner
from rules.text import Text
from sessions.play import casting, dangers, gm_overrides, scenes, stances, trials
from tests.cast import refusal
from tests.characters.casters import give_rage


@pytest.fixture(autouse=True)
def _switched_on(cast):
    cast.set_options(hero_points=True)


def will_save(evening, creature, face, dc=10):
    return evening.roll(
        trials.roll_test(evening.player(creature), creature.uid, "save.will", dc=dc, faces=[face])
    )


def test_against_a_secret_dc_a_hit_and_a_miss_look_alike_until_the_choice(evening):
    tyra, troll = evening.hero(using=["dagger"], hero=2), evening.foe()
    evening.fight(tyra, troll)
    hit, miss = evening.attack(tyra, troll, 15), evening.attack(tyra, troll, 12)
    for entry in hit, miss:
        [roll] = entry.rolls.all()
        assert (roll.state, roll.result, entry.text_en) == (State.UNDECIDED, None, "Tyra attacks Troll 1")
        assert evening.sight(evening.anna, roll).may_boost
    assert evening.state(troll) == "unhurt"
    evening.keep(evening.roll(hit), 4)
    evening.boost(evening.roll(miss), 3, 2)
    assert (evening.health(troll), evening.now(tyra).hero_points) == ((0, 14), 1)


def test_nothing_waits_for_a_one_a_twenty_or_an_empty_pool_and_a_told_miss_stays(evening):
    tyra, troll = evening.hero(using=["dagger"], hero=1), evening.foe()
    ulf = evening.hero("Ulf", using=["dagger"])
    evening.fight(tyra, ulf, troll)
    entries = (
        evening.attack(tyra, troll, 1),
        evening.attack(tyra, troll, 20, 1),
        evening.attack(ulf, troll, 9),
    )
    assert [evening.roll(entry).result.success for entry in entries] == [False, True, False]
    kept = evening.roll(evening.attack(tyra, troll, 14))
    evening.keep(kept)
    assert "moved on" in refusal(evening.boost, kept)


def test_against_an_open_dc_only_a_failure_offers_the_boost_which_stays_with_its_attempt(evening):
    tyra = evening.hero(hero=3, fate=2, level=15)
    rolls = [will_save(evening, tyra, face) for face in (1, 10, 5)]
    assert [evening.sight(evening.anna, roll).may_boost for roll in rolls] == [False, False, True]
    evening.boost(failed := rolls[2], 1, 2, 4)
    assert evening.roll(failed.entry).result.total == 9
    assert "moved on" in refusal(evening.boost, failed)
    evening.reroll(tyra, failed, 6)
    again = evening.roll(failed.entry)
    assert (again.result.total, again.result.success) == (6, False)
    assert [attempt.boost for attempt in again.attempts.all()] == [4, 0]
    assert evening.sight(evening.anna, again).may_boost


def test_an_undecided_reroll_is_no_free_reroll_of_the_death_save_that_hangs_on_it(evening):
    tyra = evening.hero(hero=1, fate=1)
    dragon = evening.foe(breath={"name": Text.same("Eld"), "damage": "1t8", "dc": 15, "uses_per_day": 1})
    evening.rolling([8], dangers.breathe, evening.gm, dragon.uid, [tyra.uid])
    evening.keep(cover := evening.answer(3))
    evening.answer(2)
    evening.reroll(tyra, cover, 14)
    evening.keep(cover)
    assert (evening.state(tyra), evening.waiting()) == ("dead", [])
    assert "no breath" in refusal(dangers.breathe, evening.gm, dragon.uid, [tyra.uid])


def test_a_boost_saves_from_death_and_a_closing_scene_keeps_what_is_undecided(evening):
    tyra = evening.hero(hero=2)
    gm_overrides.hurt_or_heal(evening.gm, tyra.uid, 7)
    evening.boost(evening.answer(9), 3)
    assert evening.state(tyra) == "unconscious"
    [asked] = trials.request_test(evening.gm, [tyra.uid], "save.will", dc=12, dc_secret=True)
    evening.answer(12)
    scenes.close_scene(evening.gm)
    assert (evening.roll(asked).result.success, evening.now(tyra).hero_points) == (True, 1)


def test_one_point_a_turn_so_an_extra_use_of_an_ability_rules_out_a_boost(evening, cast):
    give_rage(cast)
    aslaug, troll = cast.character, evening.foe()
    evening.fight(aslaug, troll)
    stances.use_ability(evening.anna, aslaug.uid, "rage")
    stances.use_ability(evening.anna, aslaug.uid, "rage", boosted=True)
    failed = will_save(evening, aslaug, 8)
    assert "One hero point a turn" in refusal(evening.boost, failed)
    evening.next_turn()
    evening.boost(failed, 3)
    assert evening.now(aslaug).hero_points == 5 - 2


def test_a_boss_boosts_a_miss_into_a_hit(evening):
    tyra, boss = evening.hero(), evening.foe(hero_points=1, life=5, defence=10, bonus=0, damage="1t4")
    claw = evening.roll(evening.attack(boss, tyra, 9))
    assert not evening.sight(evening.anna, claw).may_boost
    evening.boost(claw, 1, 3)
    assert (evening.health(tyra), evening.now(boss).hero_points) == ((0, 2), 0)


def test_improved_initiative_becomes_eight_and_others_cannot_boost_theirs(evening):
    tyra, ulf = evening.hero("Tyra", "feat:improved_initiative", hero=1), evening.hero("Ulf", hero=1)
    evening.fight(tyra, ulf, dice=[10, 17])
    quick, slow = evening.rolls(purpose="initiative")
    assert "moved on" in refusal(evening.boost, slow)
    evening.boost(quick)
    assert [slot.initiative for slot in evening.seen_by(evening.gm).fight.order] == [18, 17]


def test_a_borrowed_feat_and_a_stance_last_until_the_next_turn_and_are_not_ones_own(evening):
    tyra, troll = evening.hero("Tyra", "combat_value", using=["dagger"], hero=2, strength=1), evening.foe()
    evening.fight(tyra, troll)
    assert "cannot be borrowed" in refusal(stances.borrow_feat, evening.anna, tyra.uid, "dodge")
    stances.borrow_feat(evening.anna, tyra.uid, "power_attack")
    evening.attack(tyra, troll, 14, 2, power=1)
    assert evening.health(troll) == (0, 20 - 2 - 1 - 1)
    evening.next_turn(), evening.next_turn()
    assert "Requires the feat" in refusal(evening.attack, tyra, troll, power=1)
    stances.fight_defensively(evening.anna, tyra.uid, boosted=True)
    assert evening.defence(tyra) == 14
    assert portable(CharacterAccess(evening.anna, evening.now(tyra))).build.bonuses == ()
    buy_improvement(evening.anna, tyra, Choice("feat", "power_attack"))
    evening.next_turn(), evening.next_turn()
    assert evening.defence(tyra) == 10


def test_a_point_pays_for_an_effect_or_regains_its_cost_in_the_same_turn(evening):
    priest = evening.hero("Tyra", "miracle_grade", "miracle_point", "miracle_point", hero=3)

    def pray(**manner):
        casting.cast_effect(evening.anna, priest.uid, "light", manner=Manner(**manner))
        return evening.now(priest).vitals.effect_points_spent

    assert (pray(boost="no_cost"), pray()) == (0, 1)
    stances.regain_effect_points(evening.anna, priest.uid)
    assert "just cast" in refusal(stances.regain_effect_points, evening.anna, priest.uid)
    evening.fight(priest)
    assert pray() == 1
    evening.next_turn()
    assert "just cast" in refusal(stances.regain_effect_points, evening.anna, priest.uid)


def test_a_point_stabilises_the_dying(evening):
    tyra = evening.hero(hero=1)
    gm_overrides.set_values(evening.gm, tyra.uid, life=-2, condition="dying")
    stances.stabilise(evening.anna, tyra.uid)
    assert (evening.state(tyra), evening.now(tyra).hero_points) == ("unconscious", 0)

"""Each of the bestiary's traits does what its text says."""

import pytest
from django.urls import reverse

from campaign.warnings import warnings_to
from characters.models import Item
from characters.vitals import rests
from rules.dice import parse
from rules.play.effect_states import EffectState
from rules.play.questions import Who
from rules.play.stage import Stage
from rules.text import Text
from sessions.play import dangers, fights, gm_overrides, scenes, trials
from tests.cast import client_of, refusal
from tests.effects.steps import beast, beasts, cast_on, lay, life, mage, priest, use_power
from tests.exchange.api.bots import Bot
from tests.sessions.steps import page


@pytest.mark.parametrize(
    ("key", "weapon", "enchantment", "silver", "taken"),
    [
        ("skeleton", "shortspear", 0, False, 2),
        ("skeleton", "staff", 0, False, 5),
        ("werewolf", "staff", 0, False, 2),
        ("werewolf", "staff", 0, True, 5),
        ("werewolf", "staff", 1, False, 6),
        ("gast", "staff", 0, True, 2),
        ("gast", "staff", 1, False, 6),
        ("mumie", "staff", 0, False, 5),
    ],
)
def test_a_weapon_does_half_or_all(evening, key, weapon, enchantment, silver, taken):
    tyra, foe = evening.hero(using=[weapon]), beast(evening, key)
    Item.objects.filter(creature=tyra).update(enchantment=enchantment)
    evening.fight(tyra, foe)
    blow = evening.attack(tyra, foe, 20, 5, silver=silver)
    assert ("Half damage" in blow.text_en) == (taken == 2)
    assert life(evening, foe) == 30 - taken


def test_a_spell_bites_a_werewolf_and_fire_doubles_on_a_mummy(evening):
    arla, werewolf, mummy = mage(evening, grade=1), beast(evening, "werewolf"), beast(evening, "mumie")
    evening.fight(arla, werewolf, mummy)
    cast_on(evening, arla, "magic_missile", werewolf, [3])
    dangers.endanger(evening.gm, [werewolf.uid, mummy.uid], "Eld", parse("4"), dc=None, kind="ordinary_fire")
    assert (life(evening, werewolf), life(evening, mummy)) == (22, 22)


@pytest.mark.parametrize("together", [True, False])
def test_the_second_wolf_attacks_from_behind(evening, together):
    tyra, wolves = evening.hero(using=["small_shield"]), beasts(evening, "wolf", 2)
    evening.fight(*wolves, tyra, dice=[1, 20])
    if together:
        evening.attack(wolves[0], tyra, 2, 2, whole_band=True)
    for wolf in () if together else wolves:
        evening.attack(wolf, tyra, 2)
    assert [roll.dc for roll in evening.rolls(purpose="attack")] == [11, 10]


def test_three_heads_are_not_surprised_and_have_no_back(evening):
    tyra, king, troll = (
        evening.hero(using=["dagger"]),
        beast(evening, "mountain_king"),
        evening.foe(shield="small_shield"),
    )
    evening.fight(troll, king, tyra, dice=[2, 20, 15], surprised="monsters")
    assert evening.acting() == (0, evening.now(king).name)
    for foe, less in (king, 0), (troll, 1):
        assert evening.roll(evening.attack(tyra, foe, 1, side="behind")).dc == evening.defence(foe) - less


@pytest.mark.parametrize("saves", [True, False])
def test_a_berserker_fights_one_more_round_after_a_successful_death_save(evening, saves):
    tyra, berserker = evening.hero(using=["dagger"]), beast(evening, "berserker", life=2)
    evening.fight(tyra, berserker)
    evening.attack(tyra, berserker, 20, 2, 20 if saves else 1)
    if saves:
        assert evening.next_turn() == (1, evening.now(berserker).name)
        evening.attack(berserker, tyra, 1)
    assert evening.next_turn() == (2, "Tyra")
    told = [each.text_en for each in evening.cast.campaign.log.seen_by(evening.anna)]
    assert ({"Berserker: Fights a last round", "Round 2. Berserker falls"} <= set(told)) == saves
    assert "cannot act" in refusal(evening.attack, berserker, tyra)


def engulfed(evening):
    tyra, cube = evening.hero(stamina=[6]), beast(evening, "gelatinkub")
    evening.attack(cube, tyra, 19, 1, 1)
    evening.answer(2)
    return tyra, cube


def test_the_cube_digests_in_ten_minutes_after_a_warning(evening):
    (tyra, _cube), heard = engulfed(evening), []
    with warnings_to(lambda text, _how: heard.append(text.en)):
        rests.let_time_pass(evening.gm, 99)
        assert (heard, evening.conditions(tyra)) == ([], ["Engulfed"])
        last = rests.let_time_pass(evening.gm, 1)
    assert (heard[0][:12], evening.state(tyra), "Tyra dies" in last.text_en) == ("Tyra may die", "dead", True)
    gm_overrides.undo(evening.gm, last.pk)
    assert (evening.state(tyra), evening.conditions(tyra)) == ("winded", ["Engulfed"])


def test_a_save_says_what_it_is_against(evening):
    evening.attack(beast(evening, "gelatinkub"), evening.hero(stamina=[6]), 19, 1, 1)
    assert evening.answer(2).label.sv == "Tålighet mot paralys"


def test_two_claws_that_paralyse_are_told_once():
    stage, victim = Stage(None), Who("tyra", "Tyra")
    for step in "0/paralysed", "1/paralysed":
        stage.add_effect(step, victim, EffectState(Text.same("Paralysed"), "paralysis", 3))
    assert ([each.en for each in stage.news], len(stage.outcomes)) == (["Tyra: Paralysed"], 2)


def test_the_gm_is_told_who_is_being_digested_and_can_end_it_in_one_tap(evening):
    tyra, cube = engulfed(evening)
    url = reverse("table:table", args=[evening.cast.campaign.pk])
    scenes.start_session(evening.gm)
    gm_overrides.set_values(evening.gm, cube.uid, life=0)
    notice = page(evening.gm, url).css_first("#digestion-0")
    assert f"Tyra is digested in 10 min, unless {evening.now(cube).name} dies first." in notice.text()
    assert "is digested in" not in page(evening.anna, url).html
    assert "is digested in" in Bot(evening.gm).send("POST", "end-session").json()["warnings"][-1]
    button = notice.css_first("button").attributes
    client_of(evening.gm).post(
        notice.css_first("form").attributes["action"], {button["name"]: button["value"]}
    )
    assert not page(evening.gm, url).css("#digestion-0")
    rests.let_time_pass(evening.gm, 100)
    assert (evening.state(tyra), evening.conditions(tyra)) == ("winded", [])


@pytest.mark.parametrize("how", ["killed", "freed"])
def test_one_who_is_freed_or_whose_cube_dies_lives(evening, how):
    tyra, cube = engulfed(evening)
    if how == "killed":
        gm_overrides.set_values(evening.gm, cube.uid, condition="dead")
    else:
        cast_on(evening, priest(evening), "hold_person.free", tyra)
    rests.rest(evening.gm)
    assert (evening.state(tyra), evening.conditions(tyra)) == ("unhurt", [])


def attached(evening):
    """Two life points a minute: one each fifth round."""
    arla, leech = mage(evening, stamina=[6]), beast(evening, "bog_leech")
    rests.let_time_pass(evening.gm, 7)
    evening.fight(arla, leech)
    evening.attack(leech, arla, 15)
    evening.answer(2)
    return arla, leech


def test_a_leech_lets_go_after_five_minutes(evening):
    arla, leech = attached(evening)
    rests.let_time_pass(evening.gm, 600, let_die=True)
    assert (life(evening, arla), evening.conditions(leech)) == (5 - 10, [])


def test_blood_is_drained_evenly_from_when_it_attaches_however_often_it_bites(evening):
    (arla, leech), left = attached(evening), []
    for _round in range(10):
        evening.next_turn(), evening.next_turn()
        left.append(life(evening, arla))
        if len(left) == 3:
            evening.attack(leech, arla, 15)
    assert left == [5, 5, 5, 5, 4, 4, 4, 4, 4, 3]


@pytest.mark.parametrize("how", ["asleep", "fled", "missile"])
def test_a_drainer_that_sleeps_flees_or_is_struck_by_a_spell_takes_no_more(evening, how):
    arla, leech = attached(evening)
    {
        "asleep": lambda: lay(evening, leech, "asleep"),
        "fled": lambda: fights.set_fled(evening.gm, [leech.uid], True),
        "missile": lambda: cast_on(evening, arla, "magic_missile", leech, [1, 1, 1]),
    }[how]()
    rests.let_time_pass(evening.gm, 10)
    assert life(evening, arla) == 5


@pytest.mark.parametrize(
    ("key", "faces", "rounds", "state"),
    [
        ("troll", [1], None, "Turned to stone"),
        ("troll", [20], None, None),
        ("werewolf", [20], None, "Human again"),
        ("werewolf", [1], None, None),
        ("mara", [4], 4, "Counting"),
        ("rune_warden", [], 10, "Stopped"),
    ],
)
def test_a_weakness_takes_the_monster_out(evening, key, faces, rounds, state):
    monster = beast(evening, key)
    use_power(evening, monster, len(evening.now(monster).fighter.powers) - 1, dice=faces)
    rests.let_time_pass(evening.gm, (rounds or 999) - 1)
    assert evening.conditions(monster) == ([state] if state else [])
    assert bool(evening.now(monster).fighter.hindrance) == bool(state)
    rests.let_time_pass(evening.gm, 1)
    assert bool(evening.conditions(monster)) == bool(state and not rounds)


@pytest.mark.parametrize(
    ("key", "label", "dc", "on_failure", "on_success"),
    [
        ("will_o_wisp", "Will", 12, ["In the mire"], []),
        ("nack", "Will", 13, ["Dancing towards the water"], []),
        ("vatte_shaman", "Fortitude", 12, ["Asleep"], []),
        ("rune_warden", "Decipher", 16, [], ["Has found the rune"]),
        ("drake", "Spot", 18, [], ["Has seen the soft spot"]),
    ],
)
def test_a_power_asks_for_its_roll(evening, key, label, dc, on_failure, on_success):
    monster = beast(evening, key)
    for face, left in (dc - 1, on_failure), (dc, on_success):
        hero = evening.hero()
        use_power(evening, monster, 0, [hero])
        assert label in evening.answer(face).label.en
        assert evening.conditions(hero) == left


def test_a_myling_grows_heavier(evening):
    tyra, myling = evening.hero(), beast(evening, "myling")
    for number, dc in enumerate([8, 11, 14]):
        for face in dc, dc - 1:
            use_power(evening, myling, number, [tyra])
            evening.answer(face, *[1] * (face < dc))
    assert life(evening, tyra) == 2


def test_a_rider_gets_off_the_brook_horse_with_escape_15(evening):
    tyra = evening.hero()
    use_power(evening, beast(evening, "brook_horse"), 0, [tyra])
    for face, left in (14, ["Stuck on its back"]), (15, []):
        evening.rolling([face], trials.break_free, evening.anna, tyra.uid, "action.escape")
        assert evening.conditions(tyra) == left


def test_a_trait_takes_what_real_dice_showed(evening):
    tyra, shaman = evening.hero(), beast(evening, "vatte_shaman")
    gm_overrides.hurt_or_heal(evening.gm, tyra.uid, 4)
    url = reverse("table:use_power", args=[evening.gm.campaign_id, shaman.uid, 2])
    asked = [each.attributes["name"] for each in page(evening.gm, url).css("main input:not([type=hidden])")]
    assert (asked[0], asked[-1]) == ("target_ids", "faces")
    client_of(evening.gm).post(url, {"target_ids": tyra.uid, "faces": "2"})
    assert life(evening, tyra) == 5 - 4 + 2


def test_the_brews_of_healing_and_rage(evening):
    tyra, shaman = evening.hero(using=["dagger"]), beast(evening, "vatte_shaman")
    gm_overrides.hurt_or_heal(evening.gm, tyra.uid, 4)
    use_power(evening, shaman, 1, [tyra], [3]), use_power(evening, shaman, 2, [tyra])
    stab = evening.now(tyra).sheet.attacks[0]
    assert (life(evening, tyra), evening.defence(tyra), stab.bonus.total, str(stab.damage)) == (
        4,
        8,
        2,
        "1t4+2",
    )
    rests.let_time_pass(evening.gm, 10)
    assert evening.defence(tyra) == 10


@pytest.mark.parametrize("fields", [{}, {"weapon_riders": ["paralysis"]}])
def test_a_carried_weapon_brings_a_paralysis(evening, fields):
    tyra, ghoul = evening.hero(), evening.foe(weapons=["dagger"], paralysis={}, **fields)
    routine = next(key for key in evening.now(ghoul).fighter.routines if "dagger" in key)
    evening.attack(ghoul, tyra, 19, 1, routine=routine)
    evening.answer(2)
    assert evening.conditions(tyra) == ["Paralysed"]

from dataclasses import replace

import pytest

from rules.forecast.omissions import left_out, unarmed
from rules.forecast.outlook import Chance, forecast
from rules.forecast.plans import routines_of
from rules.monsters.bestiary import bestiary
from rules.monsters.creature import MonsterSheet
from rules.options import Options
from rules.tables.book import BOOK
from rules.text import Text
from tests.rules.builds import gear, refusal, sheet
from tests.rules.forecast.arena import SURE, attack, mage, someone


def with_sheet(its_sheet, **fields):
    plain = someone(life=its_sheet.life.total, **fields)
    spells = its_sheet.block.spells if isinstance(its_sheet, MonsterSheet) else ()
    return replace(plain, fighter=replace(plain.fighter, sheet=its_sheet), spells=spells)


def monster(key):
    return with_sheet(MonsterSheet(bestiary()[key].block), band=key)


SIDES = [monster("zealot"), monster("warlock")], [monster("ork") for _ in range(3)]


def skirmish(**how):
    return forecast(*SIDES, Options(), **how)


def test_the_same_seed_gives_the_same_forecast():
    assert skirmish(seed=7, fights=100) == skirmish(seed=7, fights=100) != skirmish(seed=8, fights=100)


def test_a_large_fight_is_played_fewer_times_and_a_vast_one_is_refused():
    cut = skirmish(steps=150_000)
    assert 20 <= cut.fights < 200
    assert cut == skirmish(fights=cut.fights)
    vast = [someone(*[attack(SURE, "100t1-99", count=20, routine=1)] * 30, life=9999)] * 50
    assert "too large" in refusal(forecast, vast, vast, Options()).en


def test_a_fight_in_which_nobody_can_strike_ends_undecided():
    outlook = forecast([someone()], [someone()], Options(), fights=30)
    assert (outlook.undecided.count, set(outlook.rounds)) == (30, {50})


def test_every_monster_can_fight_on_either_side():
    everyone = [monster(key) for key in bestiary()]
    for one, other in zip(everyone, reversed(everyone), strict=True):
        outlook = forecast([one], [other], Options(dying=True), fights=10)
        assert outlook.won.count + outlook.lost.count + outlook.undecided.count == 10
        assert outlook.risks[0].dies.count <= outlook.risks[0].falls.count


@pytest.mark.parametrize(
    ("count", "fights", "low", "high"),
    [(0, 1000, 0, 0.0038), (500, 1000, 0.4691, 0.5309), (19, 20, 0.7639, 0.9911)],
)
def test_the_margin_is_wilsons_interval(count, fights, low, high):
    chance = Chance(count, fights)
    assert (chance.low, chance.high) == pytest.approx((low, high), abs=1e-4)


def test_the_spread_of_rounds_holds_every_fight_and_a_rare_long_one_does_not_stretch_it():
    outlook = replace(skirmish(fights=100), rounds=(*[2] * 60, *[5] * 39, 40))
    spread = [(span[0], span[-1], chance.count) for span, chance in outlook.spread(3)]
    assert spread == [(1, 2, 60), (3, 4, 0), (5, 40, 40)]


def test_a_character_fights_with_the_weapon_in_hand_and_does_not_throw_it():
    armed = with_sheet(sheet(using=["dagger", gear("greatsword", equipped=False)]))
    assert [(each.name.en, each.use) for (each,) in routines_of(armed.fighter)] == [("Dagger", "melee")]
    assert unarmed([armed, someone(name="Tomhänt")]) == [Text.same("Tomhänt")]


def test_what_is_left_out_is_named_once_for_each_sort():
    book = BOOK.amended([("abilities", "rage", {"name": Text("Rage", "Raseri")})])
    hero = sheet("feat:dodge", "feat:improved_initiative", "ability:rage", dexterity=1, book=book)
    everyone = [
        with_sheet(hero, name="Ada"),
        mage(name="Bo", spells=["magic_missile", "light", "sleep"]),
        *map(monster, ["ork", "vatte", "vatte", "bog_leech", "skeleton", "gast"]),
    ]
    named = {name.en: [each.en for each in things] for name, things in left_out(everyone)}
    assert named == {
        "Ada": ["Rage"],
        "Bo": [BOOK.effects["light"].name.en],
        "Goblin": ["Ambushes and traps"],
        bestiary()["gast"].block.name.en: ["part of Bodiless", "Flying"],
    }

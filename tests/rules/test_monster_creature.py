from dataclasses import replace

import pytest
from pydantic import ValidationError

from rules.character.build import Bonus
from rules.character.sheet import Sheet
from rules.monsters.block import StatBlock
from rules.monsters.creature import MonsterSheet, build_of, life_dice
from rules.monsters.fit import check, fitted
from rules.tables.book import BOOK
from rules.text import Refused, Text

NAME = Text.same("Ugly")
BITE = {"name": Text.same("Bite"), "damage": "1d6+1"}


def monster(**fields):
    return StatBlock(**{"name": NAME, **fields})


def defences(block):
    sheet = Sheet(build_of(block))
    return (*(sheet.defence[key].total for key in ("normal", "touch", "behind")), sheet.cover_save.total)


@pytest.mark.parametrize(
    ("stated", "gear", "expected"),
    [
        ({"normal": 17}, {}, (17, 12, 17, 7)),
        ({"normal": 17}, {"armour": "leather", "shield": "small_shield"}, (17, 12, 16, 6)),
        ({"normal": 9}, {}, (9, 9, 9, 2)),
        ({"touch": 14}, {"armour": "leather", "shield": "small_shield"}, (17, 14, 16, 6)),
        ({"behind": 15}, {"shield": "small_shield"}, (16, 12, 15, 5)),
        ({"normal": 16, "touch": 13, "behind": 15}, {}, (16, 13, 15, 5)),
    ],
)
def test_one_stated_defence_settles_the_others_and_the_cover_save(stated, gear, expected):
    stated = {f"defence.{key}": value for key, value in stated.items()}
    assert defences(monster(attributes={"dexterity": 2}, stated=stated, **gear)) == expected


def test_the_unexplained_part_of_a_defence_is_named_natural_armour():
    sheet = Sheet(build_of(monster(stated={"defence.normal": 14})))
    assert [(part.label.sv, part.amount) for part in sheet.defence["behind"].parts] == [
        ("Grund", 10),
        ("Naturligt pansar", 4),
    ]


def test_a_stated_combat_value_feeds_weapons_and_natural_attacks_but_not_a_stated_bonus():
    block = monster(
        attributes={"strength": 2},
        stated={"combat_value": 3},
        weapons=["staff"],
        attacks=[BITE, {**BITE, "bonus": 9}],
    )
    strikes = [routine[0] for routine in MonsterSheet(block).routines]
    assert [(s.bonus.total, str(s.damage)) for s in strikes] == [(5, "1t6+1"), (9, "1t6+1"), (5, "1t6+2")]


def test_attacks_with_the_same_number_are_one_action():
    block = monster(attacks=[BITE, {**BITE, "routine": 1}, BITE, {**BITE, "routine": 1, "count": 2}])
    assert [[s.count for s in routine] for routine in MonsterSheet(block).routines] == [[1], [1, 2], [1]]


def test_a_bonus_in_play_reaches_stated_attacks_and_defences():
    block = monster(stated={"defence.normal": 15}, attacks=[{**BITE, "bonus": 4}])
    build = build_of(block)
    blessings = tuple(Bonus(number, 2, NAME) for number in ("attack", "damage", "defence"))
    sheet = MonsterSheet(block, BOOK, replace(build, bonuses=build.bonuses + blessings))
    (bite,) = sheet.routines[0]
    assert (bite.bonus.total, str(bite.damage)) == (6, "1t6+3")
    assert [number.total for number in sheet.defence.values()] == [17, 12, 17]


def test_attributes_have_no_cap_and_no_score_adds_nothing():
    sheet = MonsterSheet(monster(attributes={"strength": 12, "constitution": None}))
    assert (sheet.attributes["strength"].total, sheet.life.total, sheet.saves["fortitude"].total) == (
        12,
        5,
        0,
    )


def test_hit_dice_are_eight_sided_unless_stated():
    assert [monster(hit_dice=dice).hit_dice for dice in (4, " 4 ", "4d10+2")] == ["4t8", "4t8", "4t10+2"]


def test_each_individual_rolls_its_own_life_and_stamina():
    block = monster(hit_dice="2t8+1", stated={"life": 10}, improvements={"life": 2, "stamina": 2})
    sheet = Sheet(build_of(block, life=life_dice(block).total([8, 3]), stamina_dice=[6, 1]))
    assert (sheet.life.total, sheet.stamina.total) == (14, 7)
    assert Sheet(build_of(block)).life.total == 10


def test_rolled_life_is_at_least_one_and_life_without_hit_dice_is_not_rolled():
    assert Sheet(build_of(monster(hit_dice="1t4-9"), life=-5)).life.total == 1
    assert life_dice(monster(stated={"life": 33})) is None


def test_a_stated_grade_makes_a_caster():
    casting = MonsterSheet(monster(stated={"grade": 3, "effect_points": 5})).casting
    assert [number.total for number in casting.numbers] == [3, 5, 6, 16]


@pytest.mark.parametrize(
    "fields",
    [
        {"name": Text.same("")},
        {"name": Text.same("x" * 101)},
        {"motive": Text.same("a\0b")},
        {"hit_dice": "101t8"},
        {"attacks": [BITE] * 31},
        {"attacks": [{**BITE, "riders": ["paralysis"]}]},
        {"speeds": {"fly": float("nan")}},
        {"stated": {"life": 10_000}},
        {"improvements": {"life": 100}},
    ],
)
def test_a_block_past_its_limits_is_refused(fields):
    with pytest.raises(ValidationError):
        monster(**fields)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"improvements": {"armour_training:heavy": 1}}, "Requires training in medium armour"),
        ({"improvements": {"read_spells": 1, "turning": 1}}, "never both"),
        ({"improvements": {"feat:blind_fight": 2}}, "only once"),
        ({"weapons": ["musket"]}, "no musket"),
        ({"stated": {"attribute.strength": 3}}, "no attribute.strength"),
    ],
)
def test_a_monster_buys_by_a_characters_rules(fields, reason):
    with pytest.raises(Refused, match=reason):
        check(monster(**fields), BOOK)


def test_fitting_leaves_out_and_names_what_the_book_lacks():
    block, missing = fitted(
        monster(weapons=["musket", "dagger"], spells=["sleep", "doom"], improvements={"feat:ours": 1}), BOOK
    )
    assert block == monster(weapons=["dagger"], spells=["sleep"])
    assert sorted(missing) == ["doom", "feat:ours", "musket"]

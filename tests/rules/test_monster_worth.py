import pytest

from rules.monsters.block import StatBlock
from rules.monsters.worth import match, worth_of
from rules.text import Text

NAME = Text.same("Ugly")
BITE = {"name": NAME, "damage": "1t8"}
PLAIN = {"name": NAME, "attributes": {"charisma": 3}, "improvements": {"action:jump": 10}}


def test_a_monster_built_as_a_character_is_worth_what_it_bought():
    warrior = StatBlock(
        name=NAME,
        attributes={"strength": 2, "constitution": 2, "charisma": -1},
        improvements={"attribute:strength": 1, "stamina": 2, "armour_training:medium": 1, "combat_value": 6},
        armour="chainmail",
        weapons=["greatsword"],
    )
    worth = worth_of(warrior)
    assert (worth.points, worth.level, worth.estimated) == (12, 2, ())


@pytest.mark.parametrize(
    ("fields", "points"),
    [
        ({"attributes": {"strength": 5}}, 6),
        ({"attributes": {"strength": 1}}, -2),
        ({"attributes": {"strength": 4, "intelligence": -4}}, 0),
        ({"stated": {"life": 19}}, 4),
        ({"hit_dice": "4t8+1"}, 4),
        ({"stated": {"combat_value": 4}}, 4),
        ({"stated": {"save.will": 2, "action.hide": 1}}, 3),
        ({"stated": {"initiative": 4}}, 1),
        ({"stated": {"defence.normal": 13}}, 0),
        ({"stated": {"defence.normal": 18, "defence.touch": 12}}, 5),
        ({"stated": {"grade": 2, "effect_points": 3}}, 8),
        ({"attacks": [BITE]}, 0),
        ({"attacks": [{**BITE, "bonus": 2, "count": 2}]}, 4),
        ({"attacks": [{**BITE, "bonus": 3}, {**BITE, "bonus": 2}]}, 3),
        ({"weapons": ["longsword"], "attacks": [{"name": NAME, "damage": "1t3", "bonus": -2}]}, 0),
        ({"speeds": {"fly": 9}}, 2),
        ({"breath": {"name": NAME, "damage": "4t6", "uses_per_day": 2}}, 4),
        ({"breath": {"name": NAME, "damage": "4t6"}}, 8),
        ({"paralysis": {"dc": 14}}, 0),
        ({"attacks": [BITE], "paralysis": {"dc": 14}}, 5),
        ({"attacks": [BITE], "blood_drain": {"life_per_minute": 4}}, 3),
        ({"weapons": ["dagger"], "energy_drain": {}}, 4),
        ({"spell_resistance": 16}, 3),
        ({"traits": [{"name": NAME, "points": -2}]}, -2),
        ({"hero_points": 3, "evil_value": 4}, 0),
    ],
)
def test_what_is_stated_is_priced_as_the_manual_says(fields, points):
    assert worth_of(StatBlock(**PLAIN | fields)).points == 10 + points


def test_stating_what_was_bought_anyway_costs_nothing_more():
    block = StatBlock(**PLAIN | {"improvements": {"combat_value": 4}, "stated": {"combat_value": 4}})
    assert worth_of(block).points == 4


def test_the_feeblest_foe_is_worth_one_point():
    assert worth_of(StatBlock(name=NAME, attributes={"strength": -4})).points == 1


def test_equal_points_are_an_even_match():
    verdicts = [match(foes, 24).en.split(" than")[0] for foes in (11, 12, 24, 30, 48)]
    assert verdicts == ["Much weaker", "Weaker", "An even match", "Stronger", "Much stronger"]

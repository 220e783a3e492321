import json

import pytest

from monsters.conversion import Ability, convert
from tests.monsters.conversion.reading import figures, one, refusal, routines, sample, warned

SPRITE = json.loads(sample("mill_sprite.json"))
(GUARD,) = json.loads(sample("ferry_guard.json"))
GUARD_FIGURES = (26, 2, (17, 11, 15), (2, 2, 1, 0, -1, 0), (4, 1, -1))


def test_pathfinder_json_gives_every_figure():
    sprite = one(json.dumps(SPRITE))
    assert figures(sprite) == (9, 1, (16, 14, 15), (-2, 1, 3, 0, -1, 2), (1, 6, -1))
    assert (sprite.kind, sprite.speed, sprite.hit_dice) == ("fey (water)", {"foot": 6, "swim": 18}, "2t6+2")
    assert routines(sprite) == [[(1, "paddle", 0, "1t4-2")], [(2, "splashes", 5, "1")]]
    assert (sprite.attacks[1].ranged, sprite.attacks[1].touch) == (True, True)
    assert (sprite.spell_resistance, sprite.caster_level, sprite.warnings) == (11, 2, [])
    assert Ability("Stop Wheel", "It halts one wheel.") in sprite.abilities
    assert json.loads(sprite.original) == SPRITE


def test_a_family_without_statistics_is_refused_by_name_and_its_members_are_found():
    family = {"type": "creature", "name": "Sprites", "environment": "mills"}
    assert "“Sprites” has no statistics" in refusal(json.dumps(family))
    assert one(json.dumps({**family, "sections": [SPRITE]})).name == "Mill Sprite"


def test_fifth_edition_uses_proficiency_three_of_its_saves_and_dexterity_for_touch():
    guard = one(json.dumps(GUARD))
    assert figures(guard) == GUARD_FIGURES
    assert routines(guard) == [[(2, "Oar", 4, "1t6+2")], [(1, "Pebble", 3, "1")]]
    assert (guard.attacks[0].note, guard.attacks[1].ranged) == ("plus 1d4 cold", True)
    assert (guard.speed, guard.hit_dice, guard.initiative) == ({"foot": 9, "swim": 4.5}, "4t8+8", 1)
    assert (guard.challenge_rating, guard.caster_level, guard.warnings) == ("1/2", 3, [])


def test_of_several_armor_classes_the_one_with_the_shield_is_used_and_warned_of():
    listed = [{"type": "natural", "value": 13}, {"type": "armor", "value": 15, "armor": [{"name": "Shield"}]}]
    guard = one(json.dumps({**GUARD, "armor_class": listed}))
    assert (guard.defence, warned(guard)) == ({"normal": 15, "touch": 11, "behind": 13}, {"defence.normal"})


def test_the_flat_layout_of_other_collections_gives_the_same_figures():
    flat = {key: value for key, value in GUARD.items() if not key.startswith(("prof", "hit_points_roll"))}
    flat |= {
        "armor_class": 17,
        "armor_desc": "scale mail, shield",
        "constitution_save": 4,
        "wisdom_save": None,
    }
    flat |= {"actions": [{"name": "Oar", "attack_bonus": 4, "damage_dice": "1d6", "damage_bonus": -1}]}
    guard = one(json.dumps({**flat, "speed": {"walk": 30, "hover": True}}))
    assert (figures(guard), guard.hit_dice, guard.speed) == (GUARD_FIGURES, "4t8+8", {"foot": 9})
    assert routines(guard) == [[(1, "Oar", 4, "1t6-1")]]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([GUARD, SPRITE]),
        json.dumps({"count": 2, "results": [GUARD, SPRITE]}),
        f"{json.dumps(GUARD)}\n{json.dumps(SPRITE)}\n",
        f"```json\n// tonight\n{json.dumps([GUARD, SPRITE], indent=2)}\n```",
    ],
    ids=["list", "wrapper", "lines", "fenced"],
)
def test_monsters_are_found_however_the_json_holds_them(text):
    assert [monster.name for monster in convert(text)] == ["Ferry Guard", "Mill Sprite"]


@pytest.mark.parametrize(
    "value", ['"many"', "[[]]", "NaN", "1e999", "9" * 5000, "2.5", "-3"], ids=lambda v: v[:9]
)
def test_a_value_of_the_wrong_kind_spoils_only_its_own_field(value):
    guard = one(json.dumps(GUARD).replace('"hit_points": 26', f'"hit_points": {value}'))
    assert (figures(guard), warned(guard)) == ((None, *GUARD_FIGURES[1:]), {"life"})


def test_broken_json_is_refused_with_its_place():
    assert "line 2, column 8" in refusal('{"name": "Troll",\n "hp": }')

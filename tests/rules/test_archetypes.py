import pytest

from rules.character.advancement import purchase
from rules.character.archetypes import ARCHETYPES, alternatives, purchases
from rules.character.build import Choice
from rules.character.sheet import Sheet
from rules.options import Options
from rules.tables.book import BOOK
from tests.rules.builds import archetype, build, refusal


def paid(character):
    return sorted((each.choice.code, each.paid) for each in character.improvements)


def test_the_warrior_is_as_printed():
    warrior = archetype(
        "warrior", melee="weapon_training:battleaxe", ranged="weapon_training:javelin", extra="save:reflex"
    )
    assert paid(warrior) == [
        ("armour_training:medium", 1),
        ("combat_value", 1),
        ("save:reflex", 1),
        ("stamina", 1),
        ("weapon_training:battleaxe", 1),
        ("weapon_training:javelin", 1),
    ]


def test_the_mage_is_as_printed():
    assert paid(archetype("mage")) == [
        ("defence", 1),
        ("read_spells", 1),
        ("spell_grade", 2),
        ("spell_point", 1),
        ("spell_point", 1),
    ]


def test_the_priest_is_as_printed_with_turning_at_no_cost():
    priest = archetype("priest", melee="weapon_training:warhammer")
    assert paid(priest) == [
        ("armour_training:medium", 1),
        ("miracle_grade", 2),
        ("miracle_point", 1),
        ("miracle_point", 1),
        ("turning", 0),
        ("weapon_training:warhammer", 1),
    ]
    assert Sheet(priest).turning.total == 0


def test_turning_is_free_only_inside_the_archetype():
    by_hand = build("miracle_grade", "miracle_point", "miracle_point", points=1)
    assert purchase(Choice("turning"), by_hand, BOOK, Options()).paid == 1


@pytest.mark.parametrize("key", ["warrior", "mage", "priest"])
def test_an_archetype_costs_six_points_and_is_taken_whole_or_not_at_all(key):
    assert archetype(key).points_unspent == 0
    assert (
        "costs 6 FP, and there are 5"
        in refusal(purchases, ARCHETYPES[key], {}, build(points=5), BOOK, Options()).en
    )


def test_an_archetype_must_be_the_first_purchase():
    started = build("life", points=12)
    assert "first" in refusal(purchases, ARCHETYPES["priest"], {}, started, BOOK, Options()).en


def test_the_warriors_last_point_is_reflex_fortitude_or_the_medium_shield():
    codes = {choice.code for choice in alternatives("extra", BOOK)}
    assert codes == {"save:reflex", "save:fortitude", "shield_training:medium"}


def test_the_martial_weapons_are_thirteen_for_melee_and_five_for_range():
    melee, ranged = ({choice.target for choice in alternatives(pick, BOOK)} for pick in ("melee", "ranged"))
    assert ranged == {"javelin", "heavy_crossbow", "light_crossbow", "longbow", "shortbow"}
    assert (len(melee), melee & ranged) == (13, set())


@pytest.mark.parametrize(
    "picked",
    [
        {"melee": "weapon_training:longbow"},
        {"melee": "weapon_training:dagger"},
        {"ranged": "weapon_training:longsword"},
        {"extra": "save:will"},
        {"extra": "attribute:strength"},
    ],
)
def test_a_pick_outside_the_archetype_is_refused(picked):
    assert "choose one from the list" in refusal(archetype, "warrior", **picked).en


def test_a_retired_default_weapon_gives_way_to_another():
    book = BOOK.amended([("weapons", "heavy_mace", {"retired": True})])
    bought = purchases(ARCHETYPES["priest"], {}, build(points=6), book, Options())
    assert [each.choice.target for each in bought if each.choice.key == "weapon_training"] == ["light_mace"]

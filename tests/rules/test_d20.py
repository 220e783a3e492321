import pytest

from rules.monsters import d20


@pytest.mark.parametrize(
    ("score", "attribute"), [(1, -5), (8, -1), (9, -1), (10, 0), (11, 0), (19, 4), (45, 17)]
)
def test_a_score_becomes_its_modifier_rounded_down(score, attribute):
    assert d20.attribute_from_score(score) == attribute


@pytest.mark.parametrize(("attribute", "score"), [(-4, 2), (0, 10), (3, 16)])
def test_an_attribute_plus_five_doubled_is_a_score(attribute, score):
    assert d20.score_from_attribute(attribute) == score


@pytest.mark.parametrize(("feet", "metres"), [(30, "9"), (5, "1.5"), (35, "10.5"), (2.5, "0.75"), (0, "0")])
def test_a_foot_is_three_tenths_of_a_metre(feet, metres):
    assert str(d20.metres_from_feet(feet)) == metres


def test_from_behind_loses_only_the_shield():
    assert d20.defence_from_behind(17, shield_bonus=2) == 15


def test_touch_in_fifth_edition_is_ten_plus_dexterity():
    assert [d20.touch_defence_5e(dexterity) for dexterity in (-2, 3)] == [8, 13]


@pytest.mark.parametrize(("rating", "bonus"), [(0, 2), (0.5, 2), (4, 2), (5, 3), (8, 3), (9, 4), (30, 9)])
def test_proficiency_rises_every_fourth_challenge_rating(rating, bonus):
    assert d20.proficiency_bonus_5e(rating) == bonus


def test_a_part_of_a_die_is_a_smaller_die():
    assert [d20.sides_of_partial_die(8, divisor) for divisor in (2, 4, 8)] == [4, 2, 2]


def test_a_dragon_adds_strength_whole_to_bite_half_to_claws_and_one_and_a_half_to_tail():
    assert d20.dragon_attacks("large", bonus=20, strength=5) == [
        ("bite", 1, 20, "2t6+5"),
        ("claws", 2, 15, "1t8+2"),
        ("wings", 2, 15, "1t6+2"),
        ("tail slap", 1, 15, "1t8+7"),
    ]

"""Words or marks among the dice give the whole sum or a refusal, never a part of it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import dice
from rules.play import typed_rolls
from rules.text import Refused
from tests.rules.builds import refusal, seeded


@pytest.mark.parametrize(
    ("typed", "rolled", "label"),
    [
        ("1d20 + 5, smyga", "1t20+5", "smyga"),
        ("1d20 + 5: attack", "1t20+5", "attack"),
        ("1d20 + 5.", "1t20+5", ""),
        ("1d20 + 5[str] + 2[bless]", "1t20+7", "(str, bless)"),
        ("4d6 k3", "4t6kh3", ""),
        ("2d20 kh1 + 5", "2t20kh1+5", ""),
        ("1d20+5 to 3 goblins", "1t20+5", "to 3 goblins"),
        ("1T20 − 1 tyst och försiktigt", "1t20-1", "tyst och försiktigt"),
        ("1t20+2 (smyga)", "1t20+2", "(smyga)"),
        ("1t20+2 mot SG 15", "1t20+2", "mot SG 15"),
        ("1t20 DC15", "1t20", "DC15"),
        ("(2t6+3) x 10 guld", "(2t6+3)×10", "guld"),
        ("2t6 dagar", "2t6", "dagar"),
        ("1t8+1 # svärd +1, inte 2t6", "1t8+1", "svärd +1, inte 2t6"),
    ],
)
def test_the_whole_sum_is_rolled_and_the_rest_is_its_label(typed, rolled, label):
    assert typed_rolls.read(typed) == (dice.parse(rolled), label)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("1d8 slashing + 2d6 fire", "slashing + 2d6 fire"),
        ("1d20 + STR", "+ STR"),
        ("1d20 - STR", "- STR"),
        ("2d6 / 2", "/ 2"),
        ("3d6 - L + 2", "- L + 2"),
        ("1d20 5", "5"),
        ("1d20 + 5.5", "5"),
        ("1d20, +5", "+5"),
        ("1d20 smyga -2", "smyga -2"),
        ("1d20+4, 1d8+3", "1d8+3"),
        ("1d8 och t6", "och t6"),
        ("1d20 plus 5", "plus 5"),
        ("1d6 guld x10", "guld x10"),
        ("3d6!", "!"),
        ("1d20 >= 15", ">= 15"),
        ("4d6 r1", "r1"),
        ("4d6 drop lowest", "drop lowest"),
        ("2d20 kh", "kh"),
        ("1d20+3 adv", "adv"),
        ("1d20[+2]", "[+2]"),
        ("smyga 1d20", "smyga 1d20"),
    ],
)
def test_what_is_not_understood_is_refused_by_name(typed, named):
    assert f"“{named}”" in refusal(typed_rolls.read, typed).en


def test_a_sum_past_a_limit_is_refused_and_not_cut_short():
    assert "100 dice" in refusal(typed_rolls.read, "1t6 + 200t6 eld").en


@seeded
@given(st.lists(st.sampled_from(["1t6", "d8", "3", "+", "-", "x", ",", ".", "eld", "(", ")", "[", "]", " "])))
def test_a_label_never_holds_dice_or_something_to_add(pieces):
    try:
        _rolled, label = typed_rolls.read(" ".join(pieces))
    except Refused:
        return
    assert not {"1t6", "d8", "+"} & set(label.split())

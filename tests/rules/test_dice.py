from collections import Counter
from itertools import product
from statistics import mean

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules import dice
from rules.text import Refused
from tests.rules.builds import refusal, seeded


@pytest.mark.parametrize(
    ("text", "faces", "total", "least", "most"),
    [
        ("1t6-6", [2], -4, -5, 0),
        ("1T6−1", [4], 3, 0, 5),
        ("t20 + 3", [11], 14, 4, 23),
        ("2d6", [3, 5], 8, 2, 12),
        ("(2t6+3)x10", [1, 4], 80, 50, 150),
        ("3t6×10", [1, 2, 6], 90, 30, 180),
        ("10 * 3D6", [1, 2, 6], 90, 30, 180),
        (" 2 t 4 – 1 ", [4, 4], 7, 1, 7),
        ("1t8+-2", [5], 3, -1, 6),
        ("1t8-1t4", [2, 3], -1, -3, 7),
        ("1t6+2x3", [1], 7, 7, 12),
        ("10-(1t4+1)x2", [3], 2, 0, 6),
        ("7", [], 7, 7, 7),
        ("2d20kh1+5", [4, 17], 22, 6, 25),
        ("2T20 KL1", [4, 17], 4, 1, 20),
        ("2t20kh", [17, 4], 17, 1, 20),
        ("4d6k3", [2, 6, 1, 5], 13, 3, 18),
        ("4d6dl1", [2, 6, 2, 5], 13, 3, 18),
        ("4d6dh1", [2, 6, 1, 5], 8, 3, 18),
        ("1t4-2t6kh1x10+3t8kl2", [3, 2, 5, 8, 1, 4], -42, -57, 10),
    ],
)
def test_dice_are_read_in_either_language_and_negative_modifiers_count(text, faces, total, least, most):
    read = dice.parse(text)
    assert (read.total(faces), read.minimum, read.maximum) == (total, least, most)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "t",
        "2t",
        "0t6",
        "1t0",
        "1t6+",
        "1t6 2",
        "(1t6",
        "1t6)",
        "1t6x1t6",
        "1,5t6",
        "1t6/2",
        "٢t٦",
        "4t6k",
        "5kh1",
    ],
)
def test_what_is_not_dice_is_refused_with_an_example(text):
    assert "2t6+1" in refusal(dice.parse, text).sv


@pytest.mark.parametrize(
    ("allowed", "too_much", "limit"),
    [
        ("100t6", "101t6", "100 dice"),
        ("50t6+50t8", "50t6+51t8", "100 dice"),
        ("1t1000", "1t1001", "1000 sides"),
        ("1t6-1000000", "1t6-1000001", "1000000"),
        ("1t6x1000x1000", "1t6x1000x1001", "1000000"),
        ("1t6" + " " * 97, "1t6" + " " * 98, "100 characters"),
    ],
)
def test_a_roll_past_a_limit_is_refused_and_one_at_it_is_not(allowed, too_much, limit):
    assert dice.parse(allowed).groups
    assert limit in refusal(dice.parse, too_much).en


def test_dice_are_written_with_t_in_swedish_and_d_in_english():
    text = dice.parse("D8 - 1").text
    assert (text.sv, text.en) == ("1t8−1", "1d8−1")
    assert str(dice.parse("(2d6+3)*10")) == "(2t6+3)×10"


@pytest.mark.parametrize("faces", [[], [3], [3, 3, 3], [0, 3], [3, 7]])
def test_faces_that_the_dice_cannot_show_are_refused(faces):
    assert ("2d6 takes one number for each die" if len(faces) == 1 else "2d6 cannot show") in refusal(
        dice.parse("2t6").total, faces
    ).en


def test_each_die_is_rolled_with_its_own_size_and_every_face_is_kept():
    assert dice.parse("2t6+1t20+4").roll(lambda sides: sides) == [6, 6, 20]


def test_the_same_seed_gives_the_same_faces():
    first, again, other = (dice.parse("20t20").roll(dice.seeded_roller(seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("roller", [dice.secure_roller, dice.seeded_roller(1)])
def test_a_die_shows_all_its_faces_and_no_others(roller):
    assert Counter(roller(6) for _ in range(1000)).keys() == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("text", ["2t6kh3", "2t6kh0", "2t6dl2"])
def test_a_roll_keeps_at_least_one_die_and_no_more_than_it_has(text):
    assert "must keep at least one" in refusal(dice.parse, text).en


@pytest.mark.parametrize("text", ["2t20kh1", "2t20kl1", "4t6kh3+1", "3t4kl2x10-2t6"])
def test_the_mean_is_that_of_every_way_in_which_the_dice_can_fall(text):
    read = dice.parse(text)
    ways = product(*(range(1, sides + 1) for sides in read.sides))
    assert read.mean == pytest.approx(mean(map(read.total, ways)))


def test_dice_that_are_rolled_several_times_over_drop_a_die_each_time():
    assert dice.parse("2t6kh1+1").repeated(2).total([6, 5, 1, 2]) == 6 + 2 + 2
    assert dice.parse(str(dice.parse("2t6kh1").repeated(1000))).groups


_TERMS = (
    st.builds("{}t{}".format, st.integers(1, 9), st.integers(1, 20))
    | st.builds("{}t6{}1".format, st.integers(2, 9), st.sampled_from(["kh", "kl", "dh", "dl"]))
    | st.integers(0, 30).map(str)
)
_NOTATION = st.recursive(
    _TERMS,
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from("+-"), inner)
        | st.builds("({})x{}".format, inner, st.integers(-12, 12))
    ),
    max_leaves=6,
)


@seeded
@given(st.text() | st.text("0126tdTkhl+-−x×() ") | _NOTATION)
@example("+".join(["t6"] * 33))
@example("(t4+t6+t8+t4+t6+t8+t4+t6+t8+t4)x1000000")
@example("(" * 49 + "t6" + ")" * 49)
def test_any_text_is_refused_or_gives_dice_that_read_back_the_same(text):
    try:
        read = dice.parse(text)
    except Refused:
        return
    assert dice.parse(str(read)) == dice.parse(read.text.en) == dice.parse(read.text.sv) == read


@seeded
@given(_NOTATION, st.integers())
def test_a_roll_lies_between_the_least_and_the_most(text, seed):
    read = dice.parse(text)
    assert read.minimum <= read.total(read.roll(dice.seeded_roller(seed))) <= read.maximum

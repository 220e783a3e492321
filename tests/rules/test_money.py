from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.gear import money
from rules.options import Options
from rules.tables.entries import MAX_COPPER
from rules.text import Refused
from tests.rules.builds import refusal, seeded


def plain(text):
    return text.replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize("text", ["1 pp", "10 gp", "100 sp", "1000 kp", "1000 cp"])
def test_a_platinum_is_ten_gold_a_hundred_silver_and_a_thousand_copper(text):
    assert money.parse(text) == 1000


@pytest.mark.parametrize(
    ("copper", "spellings"),
    [
        (
            1250,
            ["12 gp 5 sp", "12gp5sp", " 12 GP, 5 Sp. ", "12gp,5sp", "5 sp + 12 gp", "1pp 2g 5s", "+12,50"],
        ),
        (1250, ["12 guld och 5 silver", "12 gold pieces and 5 silver coins", "12 guldpengar 5 silvermynt"]),
        (
            150_000,
            ["1500", "1 500", "1\u00a0500", "1\u202f500 gp", "1\u2009500", "1  500", "1\t500", "1500:-"],
        ),
        (150_050, ["1,500.50", "1.500,5", "1 500,5", "1500.500", "1 500,500", "1 500 gp 5 sp"]),
        (100_000_000, ["1,000,000", "1.000.000", "1 000 000"]),
        (250, ["2,5", "2.5", "2,50 gp", "25 sp", "0,25 platina"]),
        (300, ["3", "3 guld", "3 gold", "3 GULD", "3.", "03"]),
        (50, [",5", ".5", "0,500", "0.5"]),
        (5, ["5 cp", "5 kp", "5 koppar", "5 coppers", "0,05", "0.5 sp"]),
        (29, ["0.29"]),
        (0, ["0", "0 gp"]),
    ],
)
def test_amounts_are_read_as_people_type_them(copper, spellings):
    assert {text: money.parse(text) for text in spellings} == dict.fromkeys(spellings, copper)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,500", "can mean two things. Write 1 500"),
        ("12.345 sp", "can mean two things. Write 12 345"),
        ("12 gp 5", "Which coin is 5?"),
        ("1, 500", "Which coin is 1?"),
        ("2,5 kp", "finer than a copper"),
        ("0.001", "finer than a copper"),
        ("5 kr", "no coin “kr”"),
        ("1e3", "Which coin is 3?"),
        ("-5", "minus"),
        ("−5 gp", "minus"),
        ("  ", "Write an amount"),
        ("12 5", "cannot be read"),
        ("1,2,3", "cannot be read"),
        ("5 gp - 2 sp", "cannot be read"),
        ("mycket", "cannot be read"),
        ("+", "cannot be read"),
        ("10²", "no coin"),
        ("1 000 000 001", "at most 1 000 000 000 gp"),
        ("1" * 101, "at most 100 characters"),
    ],
)
def test_an_unclear_amount_is_refused_with_its_cause(text, cause):
    assert cause in plain(refusal(money.parse, text).en)


@pytest.mark.parametrize(
    ("copper", "english", "swedish"),
    [
        (0, "0 gp", "0 gp"),
        (150_000, "1 500 gp", "1 500 gp"),
        (1203, "12 gp 3 cp", "12 gp 3 kp"),
        (-55, "−5 sp 5 cp", "−5 sp 5 kp"),
    ],
)
def test_amounts_are_written_in_gold_and_smaller_coins(copper, english, swedish):
    text = money.written(copper)
    assert (plain(text.en), plain(text.sv)) == (english, swedish)


def test_a_purse_is_counted_in_as_few_coins_as_possible():
    counted = [(count, coin.short.sv) for count, coin in money.coins(12_305)]
    assert counted == [(12, "pp"), (3, "gp"), (0, "sp"), (5, "kp")]


@seeded
@given(st.integers(0, MAX_COPPER))
def test_what_is_written_reads_back_the_same(copper):
    text = money.written(copper)
    assert money.parse(text.en) == money.parse(text.sv) == copper


@seeded
@given(st.text() | st.lists(st.sampled_from([*"0159 ,.+-", "000", "gp", "kp", "och", "٣"])).map("".join))
def test_any_text_is_an_amount_or_is_refused(text):
    with suppress(Refused):
        assert 0 <= money.parse(text) <= MAX_COPPER


def test_starting_gold_is_three_dice_times_ten():
    dice = money.STARTING_GOLD
    assert (dice.sides, dice.minimum, dice.maximum, dice.total([2, 3, 6])) == ([6, 6, 6], 30, 180, 110)


def test_things_sell_for_half_unless_the_campaign_says_otherwise():
    assert money.sale_price(1500, Options().sale_percent) == 750
    assert money.sale_price(1500, 80, quantity=2) == 2400


def test_a_sale_rounds_down_for_each_piece():
    assert money.sale_price(5, 50, quantity=10) == 20


def test_the_last_copper_can_be_spent_but_no_more():
    money.check_affordable(1500, 1500)
    assert plain(refusal(money.check_affordable, 1500, 1499).sv) == "Kostar 15 gp: det fattas 1 kp."


def test_what_leaves_a_stack_is_the_latest_bought_and_gifts_were_never_paid_for():
    moves = [(3, 200), (5, None), (2, 300), (-3, None), (1, 400)]
    assert money.unused_lots(moves) == [(2, 200), (1, 400)]
    assert money.unused_lots([*moves, (-8, None)]) == []


def test_unused_pieces_go_back_for_what_was_paid_before_the_rest_are_sold():
    lots = [money.Lot(2, 200), money.Lot(1, 400)]
    assert [money.proceeds(count, lots, 1000, 50) for count in (1, 2, 3, 4)] == [400, 600, 800, 1300]

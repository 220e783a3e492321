import pytest

from rules.play.checks import odds, range_penalty, succeeds


def test_a_total_equal_to_the_dc_succeeds():
    assert succeeds(12, -2, 10)
    assert not succeeds(11, -2, 10)


def test_bjornulfs_fifteen_with_strength_minus_two_is_thirteen():
    assert succeeds(15, -2, 13)
    assert not succeeds(15, -2, 14)


def test_a_fumble_fails_whatever_the_modifier():
    assert not succeeds(1, 30, 10)
    assert succeeds(2, 30, 10)


def test_a_perfect_succeeds_whatever_the_dc():
    assert succeeds(20, -10, 40)
    assert not succeeds(19, -10, 40)


@pytest.mark.parametrize(("modifier", "dc", "percent"), [(0, 10, 55), (0, 18, 15), (4, 18, 35), (-2, 10, 45)])
def test_odds_are_the_true_ones(modifier, dc, percent):
    assert odds(modifier, dc) == percent


def test_odds_never_leave_five_to_ninety_five():
    assert {odds(modifier, 10) for modifier in range(-40, 41)} == set(range(5, 100, 5))


@pytest.mark.parametrize(
    ("metres", "penalty"), [(0, 0), (1, 0), (10, 0), (11, -2), (20, -2), (21, -4), (31, -6)]
)
def test_range_costs_two_each_time_the_increment_is_exceeded(metres, penalty):
    assert range_penalty(metres, 10) == penalty

"""The rulings on space, with figures worked out by hand."""

import pytest
import shapely

from rules.monsters.block import Breath
from rules.space import areas, reach
from rules.space.barriers import Barriers
from rules.space.light import Glow, Vision
from rules.space.shapes import disc, metres_text
from rules.space.sketching import fitted_grid
from rules.text import Text
from tests.rules.builds import refusal

OPEN = Barriers([])


def at(x, y, squares=1):
    return reach.Stand((x, y), squares, 1.5)


def test_distance_is_from_middle_to_middle_less_what_each_reaches_beyond_one_square():
    assert reach.distance(at(0, 0), at(3, 4)) == 5
    assert reach.distance(at(0, 0, 2), at(3, 4, 3)) == 5 - 0.75 - 1.5


@pytest.mark.parametrize(
    ("other", "needs"),
    [(at(1.5, 1.5), 1), (at(3, 0), 2), (at(3, 3), 2), (at(4.5, 0), 3), (at(2.25, 2.25, 2), 1)],
)
def test_melee_reaches_the_next_square_and_its_diagonal(other, needs):
    assert [reach.is_within(squares, at(0, 0), other) for squares in (needs - 1, needs)] == [False, True]


@pytest.mark.parametrize(
    ("ally", "flanks"), [((-1.5, 0), True), ((-1.5, 1.5), False), ((0, 1.5), False), ((-3, 0), False)]
)
def test_from_behind_takes_an_ally_in_melee_on_the_opposite_side(ally, flanks):
    assert reach.is_flanked(at(0, 0), at(1.5, 0), [at(*ally)]) == flanks


def caught(shape, metres, *spots, barriers=OPEN):
    spread = areas.spread_of_breath(Breath(name=Text.same("Eld"), damage="1", shape=shape, metres=metres))
    area = areas.covered(spread, at(0, 0), (20, 0), barriers)
    return [areas.catches(area, at(*each)) for each in spots]


def test_a_cone_is_as_wide_as_it_is_long():
    assert caught("cone", 9, (9, 4.5), (9, 4.7), (3, -1.5), (3, -1.7), (9.2, 0)) == [
        True,
        False,
        True,
        False,
        False,
    ]


def test_a_ray_is_one_square_wide_and_a_mist_a_disc_before_the_mouth():
    assert caught("ray", 9, (9, 0.7), (6, 0.9), (9.2, 0)) == [True, False, False]
    assert caught("mist", 9, (8.8, 0), (4.5, 4.3), (1, 4), (9.2, 0)) == [True, True, False, False]


@pytest.mark.parametrize("shape", ["cone", "ray", "mist"])
def test_a_wall_stops_an_area(shape):
    assert caught(shape, 9, (2, 0), (4, 0), barriers=Barriers([(3, -20, 3, 20)])) == [True, False]


def lit(*glows, is_dark=True, walls=()):
    """At 8, 10, 17 and 19 m from the eye."""

    sight = Vision(Barriers(walls), disc((0, 0), 50)).sight([(0, 0)], glows, is_dark=is_dark)
    spots = (shapely.Point(x, 0) for x in (8, 10, 17, 19))
    return [
        "bright" if sight.bright.contains(each) else "dim" if sight.seen.contains(each) else ""
        for each in spots
    ]


def test_a_torch_gives_nine_metres_of_bright_light_and_nine_of_dim():
    assert lit(Glow((0, 0), 9)) == ["bright", "dim", "dim", ""]
    assert lit() == [""] * 4


def test_darkness_takes_as_much_away():
    assert lit(Glow((0, 0), 9, True), is_dark=False) == ["", "dim", "dim", "bright"]


def test_a_light_behind_a_wall_lights_nothing_before_it():
    assert lit(Glow((10, 3), 9), walls=[(-50, 2, 50, 2)]) == [""] * 4


def test_a_marked_square_gives_the_grid():
    even = fitted_grid((4.05, 6), (6.1, 8.02), 40, 20)
    assert (even.square, even.x, even.y) == (2, 0, 0)
    shifted = fitted_grid((4.7, 6.7), (6.7, 8.7), 41, 20)
    assert (shifted.square, shifted.x, shifted.y) == pytest.approx((2, 0.7, 0.7))
    assert "corner" in refusal(fitted_grid, (1, 1), (1, 1), 40, 20).en


def test_lengths_are_told_with_each_languages_comma():
    assert [metres_text(each) for each in (4.47, 9, 12_500)] == [
        Text("4.5 m", "4,5 m"),
        Text.same("9 m"),
        Text("12.5 km", "12,5 km"),
    ]

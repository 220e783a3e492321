"""The generator, without its slow tuning except where that is the point."""

import re
from collections import Counter
from itertools import cycle
from math import dist
from random import Random

import pytest
import shapely

from benchmarks.forecast import party
from rules.options import Options
from rules.space.barriers import shapes_of
from rules.space.layout import Door, Layout
from rules.space.scene import Scene
from rules.space.shapes import Grid, joined, polygons_in
from rules.tables.book import BOOK
from rules.underworld.digging import dig
from rules.underworld.ladders import SHARES, ladder_for
from rules.underworld.level import BANDS, ROOMS, Order
from rules.underworld.making import new_level
from rules.underworld.peopling import people, reworded
from rules.underworld.surveying import survey
from rules.underworld.tables import BEASTS, DWELLERS
from rules.underworld.telling import Telling
from rules.underworld.tuning import Tuner


@pytest.fixture(scope="module")
def levels():
    made = []
    for seed, size, dwellers in zip(range(200), cycle(ROOMS), cycle(DWELLERS)):
        order, lot = Order(seed=seed, size=size, dwellers=dwellers), Random(seed)
        dug = dig(size, lot)
        level = people(order, dug.sites, lot)
        for number, room in enumerate(level.rooms):
            if room.role in SHARES:
                level = level.with_room(number, foes=lot.choice(ladder_for(room.role, order.folk, lot)))
        made.append((reworded(level, seed % len(level.rooms), lot), dug))
    return made


def test_every_room_can_be_walked_to_without_the_secret_way_and_there_is_a_loop(levels):
    for level, dug in levels:
        floor = Scene(dug.layout, dug.width, dug.height).floor
        assert shapely.box(0, 0, dug.width, dug.height).contains(floor)
        secret = shapes_of([each.line for each in dug.layout.doors if each.kind == "secret"])
        # Shrunk by a body's width, so that a crack is no way.
        parts = polygons_in(floor.difference(joined(shapely.buffer(secret, 0.1))).buffer(-0.5))
        spots = [shapely.Point(spot) for room in level.rooms for spot in room.site.spots]
        (walked,) = [each for each in parts if each.contains(spots[0])]
        assert all(map(walked.contains, spots))
        assert (len(secret), len(level.rooms)) == (2, ROOMS[level.order.size])
        assert walked.interiors


def test_no_pillar_stands_on_the_stairs(levels):
    for _level, dug in levels:
        stairs, pillars = (
            [each.at for each in dug.layout.marks if each.kind == kind] for kind in ("stairs", "pillar")
        )
        assert all(dist(one, other) > 1.5 for one in stairs for other in pillars)


def test_no_text_repeats_and_none_is_left_unfilled(levels):
    for level, _dug in levels:
        told = [Telling(level).room(each) for each in range(len(level.rooms))]
        for language in "en", "sv":
            texts = [part.in_language(language) for each in told for part in each[:3]]
            whole = "\n".join([*texts, Telling(level).background.in_language(language)])
            lines = (line for text in texts for line in text.splitlines() if not line.startswith("- "))
            sentences = Counter(
                each for line in lines for each in re.split(r"(?<=[a-zåäö]\.) ", line) if each
            )
            assert [each for each, count in sentences.items() if count > 1] == []
            assert not re.search(r"[{}]|  | [.,]", whole)


def test_every_open_way_to_the_leader_or_a_beast_has_a_hint(levels):
    for level, _dug in levels:
        for room in (each for each in level.rooms if each.role in ("leader", "beast")):
            hints = level.order.folk.hints if room.role == "leader" else BEASTS[room.foes[0]].hints
            for before in room.site.neighbours:
                assert any(each.sv in Telling(level).room(before).aloud.sv for each in hints)
        assert {"entrance", "leader", "rival", "refuge", "trap", "guards"} <= {
            each.role for each in level.rooms
        }


def test_a_survey_passes_over_what_is_walled_in():
    """Four rooms in a row. The last wall has no door."""
    frame = [(3, 3, 39, 3), (39, 3, 39, 12), (39, 12, 3, 12), (3, 12, 3, 3)]
    doors = [Door(id=f"{x:012}", line=(x, 6, x, 7.5)) for x in (12, 21)]
    layout = Layout(walls=[*frame, *((x, 3, x, 12) for x in (12, 21, 30))], doors=doors)
    sites = survey(Scene(layout, 42, 15), Grid())
    assert [(each.spots[0][0] // 3, each.neighbours) for each in sites] == [(2, [1]), (5, [0, 2]), (8, [1])]


def test_a_survey_finds_the_rooms_that_were_dug(levels):
    for level, dug in levels[:12]:
        sites = survey(Scene(dug.layout, dug.width, dug.height), Grid())
        assert len(sites) == len(level.rooms)
        assert sorted(len(each.neighbours) for each in sites) == sorted(
            len(each.neighbours) for each in dug.sites
        )


@pytest.mark.parametrize(("party_level", "danger"), [(1, "low"), (3, "high"), (6, "middling")])
@pytest.mark.real_tuning
def test_the_risk_by_other_dice_is_in_the_band(party_level, danger):
    tuner, order = (
        Tuner(party(party_level), BOOK, Options()),
        Order(seed=party_level, size="small", danger=danger),
    )
    level, _dug = new_level(order, tuner)
    assert BANDS[danger].least <= tuner.risk(level, 300, Random(0)) <= BANDS[danger].most


@pytest.mark.real_tuning
def test_a_seed_gives_the_same_level():
    order = Order(seed=7, size="small", danger="low")
    one, other = (new_level(order, Tuner(party(1), BOOK, Options())) for _ in range(2))
    assert one == other

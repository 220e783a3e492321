"""A generated level is an ordinary adventure."""

from io import BytesIO
from itertools import pairwise
from math import dist

import pytest
from django.urls import reverse

from adventures.actions.mapping import bring_party_to_place
from adventures.actions.running import open_place
from adventures.forecast import ahead_in
from adventures.models import Spot
from adventures.underworld.actions import generate, roll_again
from characters.creation.ready import make_hero
from exchange.adventure_file.reading import import_adventure
from journal.models import Link
from maps.actions import library
from maps.importers.found import FoundMap
from maps.loaders import pieces as pieces_on
from maps.models import Piece
from monsters.faces import EMBLEMS
from monsters.forecast import party_combatants
from monsters.models import Individual
from rules.forecast.expedition import forecast_adventure
from rules.space.layout import Layout
from rules.underworld.level import Order
from tests.adventures.test_files import exported
from tests.cast import client_of, refusal, text_of
from tests.sessions.steps import page

SMALL = Order(seed=4, size="small", danger="low")


def titles(adventure):
    return list(adventure.places.values_list("page__title", flat=True))


def unbound():
    return list(Link.objects.filter(target="").values_list("name", flat=True))


@pytest.mark.real_tuning
def test_its_own_forecast_agrees_with_the_tuning_and_it_can_be_taken_along(cast):
    for player, key in (cast.other, "warrior"), (cast.gm, "priest"), (cast.gm, "scout"):
        make_hero(player, key, key)
    adventure = generate(cast.gm, SMALL.model_copy(update={"danger": "high"}))
    legs = ahead_in(cast.gm, adventure).legs
    prospects = forecast_adventure(party_combatants(cast.gm), legs, cast.campaign.options, runs=1000)
    assert abs(prospects.someone_dies.count / prospects.runs - adventure.level.risk) < 0.14
    assert Piece.objects.count() == 1 + sum(len(each.foes) for each in adventure.level.rooms)
    assert unbound() == []
    assert titles(import_adventure(cast.gm, BytesIO(exported(cast.gm, adventure)))) == titles(adventure)
    assert titles(adventure)[-1] not in text_of(
        client_of(cast.owner).get(f"{cast.campaign.get_absolute_url()}journal/")
    )


@pytest.mark.real_tuning
def test_any_room_can_be_rolled_again_until_the_party_has_been_there(cast):
    adventure = generate(cast.gm, SMALL)
    leader = cast.campaign.prepared_encounters.order_by("id").last().individuals.get(is_npc=True)
    for number, place in enumerate(adventure.places.all()):
        before = titles(adventure)
        roll_again(cast.gm, place.pk)
        after = titles(adventure)
        assert [each for each in range(7) if before[each] != after[each]] == [number]
        assert len(set(after)) == 7
        assert not cast.campaign.pages.filter(gm_text__contains=f"[[{before[number]}]]").exists()
        assert place.page.versions.filter(title=before[number]).exists()
    adventure.refresh_from_db()
    legs, rooms = ahead_in(cast.gm, adventure).legs, adventure.level.rooms
    assert [sum(map(len, each.fights)) for each in legs] == [len(each.foes) for each in rooms]
    assert [len(each.traps) for each in legs] == [each.role == "trap" for each in rooms]
    assert len(list(pieces_on(cast.campaign.maps.get().pk))) == 1 + sum(len(each.foes) for each in rooms)
    assert leader in place.encounters.get().individuals.all()
    assert unbound() == []
    open_place(cast.gm, place.pk, arrives=True)
    assert "already been there" in refusal(roll_again, cast.gm, place.pk)


def test_the_level_below_is_joined_by_the_stairs_and_has_another_story(cast):
    above = generate(cast.gm, SMALL)
    below = generate(cast.gm, SMALL, above_id=above.pk)
    assert (below.level.order.depth, below.level.story != above.level.story) == (2, True)
    assert not set(titles(above)) & set(titles(below))
    assert above.places.last().page.links.filter(target=f"page:{below.places.first().page_id}").exists()


def test_a_named_leader_has_the_face_of_its_kind_also_in_an_adventure_file(cast):
    import_adventure(cast.gm, BytesIO(exported(cast.gm, generate(cast.gm, SMALL))))
    named = Individual.objects.filter(is_npc=True)
    assert len(named) == 2 * 2  # A leader and a rival, in each copy.
    assert [each.emblem for each in named] == [EMBLEMS[each.ref] for each in named]


def test_the_party_is_put_at_the_way_in_and_not_among_the_foes(cast):
    adventure = generate(cast.gm, SMALL)
    lair = adventure.places.last()
    bring_party_to_place(cast.gm, lair.pk)
    spot = lair.spots.get(trap=None)
    [hero] = [each for each in pieces_on(spot.map_id) if not each.is_monster]
    assert dist(hero.at, (spot.x, spot.y)) >= 2 * 1.5
    adventure.refresh_from_db()
    assert adventure.current == lair
    leader = lair.encounters.get().individuals.get(is_npc=True)
    table = page(cast.gm, reverse("table:table", args=[cast.campaign.pk]))
    assert table.css_first(f"#piece-{leader.uid} .badge").text() == leader.name[0]


def test_a_map_of_the_gms_own_is_stocked(cast):
    drawn = generate(cast.gm, SMALL).places.first().spots.get().map
    stocked = generate(cast.gm, SMALL, map_id=drawn.pk)
    assert cast.campaign.maps.count() == 1
    assert Spot.objects.filter(place__adventure=stocked, trap=None, map=drawn).count() == 7
    blank = library.begin_sketch(cast.gm)
    assert "Draw its rooms" in refusal(lambda: generate(cast.gm, SMALL, map_id=blank.pk))


@pytest.mark.parametrize("rooms", [1, 2])
def test_a_battle_map_of_a_room_or_two_becomes_a_lair(cast, rooms):
    """Its hall is open to the picture's edge, and only a closet is shut. A lawn lies behind it."""
    walls = [[(1, 0), (1, 9), (15, 9), (15, 0)], [(1, 8), (2, 8), (2, 9)], *[[(8, 0), (8, 8)]] * (rooms - 1)]
    found = FoundMap(
        24,
        18,
        layout=Layout(
            walls=[[1.5 * n for n in (*start, *end)] for each in walls for start, end in pairwise(each)]
        ),
    )
    drawn = library.add_map(cast.gm, found, "Hallen")
    entrance, lair = generate(cast.gm, SMALL, map_id=drawn.pk).places.all()
    assert [each.encounters.count() for each in (entrance, lair)] == [0, 1]
    first, last = (each.spots.get().x for each in (entrance, lair))
    assert 1.5 < first < 12 < last < 22.5
    assert all(12 < each.x < 22.5 and each.y < 13.5 for each in pieces_on(drawn.pk))
    assert not unbound()

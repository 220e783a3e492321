"""Moves, doors, light and undo."""

import pytest
from django.core.exceptions import PermissionDenied

from adventures.actions import mapping
from characters.vitals.rests import let_time_pass
from maps.actions import library, settings
from maps.importers.files import read_map
from sessions.play import casting, moves, searching, torches, trials
from tests.cast import refusal
from tests.exchange import archives
from tests.exchange.api.bots import Bot, error_of
from tests.maps import files
from tests.maps.dungeon import Dungeon, metres

NO_WAY = "No known, open way leads there."


@pytest.fixture
def dungeon(evening):
    return Dungeon(evening, files.uvtt(files.picture(side=8)), using=["torch"])


def test_a_player_goes_only_by_a_known_and_open_way(dungeon):
    assert refusal(dungeon.walk, 8.5, 3.5) == NO_WAY
    dungeon.door()
    assert refusal(dungeon.walk, 11, 8) == NO_WAY  # It is open, but nobody has seen it.
    dungeon.walk(6.5, 1.5)
    # Round the doorpost at (7, 3).
    assert dungeon.walk(9.5, 3.5).metres == pytest.approx(1.5 * (1.58 + 2.55), abs=0.3)
    reply = Bot(dungeon.anna).send("PUT", f"maps/{dungeon.id}/pieces/{dungeon.tyra.uid}", {"x": 3, "y": 12})
    assert error_of(reply) == (409, "refused")


def test_nobody_moves_anothers_piece_or_on_a_locked_map(dungeon):
    with pytest.raises(PermissionDenied):
        moves.move(dungeon.evening.bertil, dungeon.id, dungeon.tyra.uid, metres(2, 2))
    dungeon.walk(6.5, 3.5)
    dungeon.change(locked=True)
    for deed in (
        lambda: dungeon.walk(2, 2),
        lambda: dungeon.door(by=dungeon.anna),
        lambda: dungeon.undo(dungeon.anna),
    ):
        assert "locked the map" in refusal(deed)


def test_a_player_opens_only_an_unlocked_door_beside_them(dungeon):
    assert refusal(dungeon.door, by=dungeon.anna) == "Go up to the door first."
    dungeon.walk(6.5, 4.5)
    dungeon.door(None, locked=True)
    assert refusal(dungeon.door, by=dungeon.anna) == "The door is locked."
    with pytest.raises(PermissionDenied):
        dungeon.door(by=dungeon.anna, locked=False)
    dungeon.door(None, locked=False), dungeon.door(by=dungeon.anna), dungeon.walk(7, 3.5)
    assert refusal(dungeon.door, False) == "Someone stands in the doorway."


@pytest.mark.parametrize("kind", ["portcullis", "window"])
def test_a_portcullis_and_a_window_stop_only_moves(dungeon, kind):
    dungeon.build(kind, (7, 3.5))
    assert dungeon.has_seen(12, 3.5)
    assert refusal(dungeon.walk, 8.5, 3.5) == NO_WAY


def test_a_door_that_is_shut_unseen_is_remembered_open_and_stops_the_move(dungeon):
    dungeon.door(), dungeon.walk(11, 3.5), dungeon.walk(11, 8), dungeon.door(False)
    assert [each.is_open for each in dungeon.known().doors] == [True]
    dungeon.walk(3.5, 3.5)
    assert 7 < dungeon.square_of(dungeon.tyra)[0] < 7.5
    assert [each.is_open for each in dungeon.known().doors] == [False]


def test_one_looks_about_on_the_way(dungeon):
    dungeon.build("wall", (13, 3), (13, 1)), dungeon.build("wall", (14, 3), (14, 1))
    dungeon.door(), dungeon.walk(9.5, 3.5)
    assert not dungeon.has_seen(13.5, 1.5)
    dungeon.walk(17.5, 3.5)
    assert dungeon.has_seen(13.5, 1.5)


def test_explored_ground_stays_without_the_creatures_on_it(dungeon):
    dungeon.put(dungeon.evening.foe(), 12, 3.5), dungeon.door()
    assert dungeon.in_sight() == ["Troll 1"]
    dungeon.door(False)
    assert (dungeon.has_seen(12, 3.5), dungeon.in_sight()) == (True, [])


def test_undoing_a_move_takes_back_what_it_revealed(dungeon):
    dungeon.put(dungeon.evening.foe(), 11, 8), dungeon.door(), dungeon.build("door", (12, 8), (13, 8))
    before = Bot(dungeon.anna).get(f"maps/{dungeon.id}")
    dungeon.walk(11, 3.5)
    assert (dungeon.in_sight(), len(dungeon.known().doors)) == (["Troll 1"], 2)
    dungeon.undo(dungeon.anna)
    after = Bot(dungeon.anna).get(f"maps/{dungeon.id}")
    assert after | {"walls": len(after["walls"])} == before | {"walls": len(before["walls"])}
    assert not dungeon.has_seen(11, 8)
    assert [each["kind"] for each in Bot(dungeon.gm).get("feed")["items"]] == ["award"]


def test_a_player_cannot_undo_what_another_has_built_on(dungeon):
    other = dungeon.evening.hero("Örjan", by=dungeon.evening.bertil)
    dungeon.put(other, 2, 2), dungeon.walk(4, 4), dungeon.walk(3, 2, other)
    assert "More has happened" in refusal(dungeon.undo, dungeon.anna)
    dungeon.undo(), dungeon.undo(dungeon.anna)
    assert dungeon.square_of(dungeon.tyra) == (3.5, 3.5)


def test_each_tool_can_be_undone(evening):
    dungeon = Dungeon(evening, files.one_page(), (2.5, 1.5))

    def built():
        return {name: set(part) for name, part in dungeon.known(evening.gm).state.scene.layout}

    steps = []
    for tool, *points in [
        ("room", (0.5, 0.5)),
        ("wall", (2, 0), (2, 2)),
        ("secret", (2, 1.5)),
        ("window", (2, 1.5)),
        ("water", (5.5, 0.5), (7.5, 2.5)),
        ("stairs", (3.5, 2.5)),
        ("light", (1.5, 0.5)),
        ("erase", (2, 1.5)),
        ("erase", (0.5, 0.5), (4.5, 2.5)),
    ]:
        steps.append(built())
        dungeon.build(tool, *points)
        assert built() != steps[-1], tool
    while steps:
        dungeon.undo()
        assert built() == steps.pop()


def test_a_door_tapped_on_a_picture_fills_the_gap_between_two_walls(dungeon):
    dungeon.build("erase", (7, 3.5)), dungeon.build("door", (7.1, 3.4))
    assert sorted(dungeon.known(dungeon.gm).doors[0].door.line) == sorted(metres(7, 3, 7, 4))


def test_the_party_moves_as_one_but_not_through_a_wall_or_in_a_fight(dungeon):
    evening = dungeon.evening
    near, shut_in = evening.hero("Örjan", by=evening.bertil), evening.hero("Ärla", by=evening.bertil)
    dungeon.put(near, 1.5, 1.5), dungeon.put(shut_in, 2, 8), dungeon.door()
    moves.march(dungeon.anna, dungeon.id, dungeon.tyra.uid, metres(9.5, 3.5))
    assert [dungeon.square_of(each) for each in (dungeon.tyra, near, shut_in)] == [
        (9.5, 3.5),
        (8.5, 3.5),
        (2, 8),
    ]
    evening.fight(dungeon.tyra, near)
    assert "In a fight" in refusal(moves.march, dungeon.anna, dungeon.id, dungeon.tyra.uid, metres(3, 3))


def test_a_move_is_counted_against_the_speed_and_warned_of_but_not_stopped(dungeon):
    evening = dungeon.evening
    evening.fight(dungeon.tyra, evening.foe())
    assert dungeon.walk(6.5, 3.5).left == 4.5
    far = dungeon.walk(2.5, 3.5)
    assert (far.left, far.warning.en) == (-1.5, "Tyra has gone 1.5 m too far this turn.")
    assert dungeon.square_of(dungeon.tyra) == (2.5, 3.5)
    evening.next_turn()
    assert dungeon.walk(2.5, 2.5).warning.en == "It is not Tyra's turn."
    evening.next_turn()
    assert dungeon.walk(2.5, 3.5).left == 7.5


def in_the_dark(dungeon):
    """A troll stands 16.5 m down the passage, and a giant 19.5 m."""
    dungeon.change(light="dark"), dungeon.door()
    dungeon.put(dungeon.evening.foe(), 14.5, 3.5), dungeon.put(dungeon.evening.foe("Jätte"), 16.5, 3.5)
    assert dungeon.in_sight() == []


def test_a_torch_lights_18_metres_for_an_hour(dungeon):
    in_the_dark(dungeon)
    torches.light_torch(dungeon.anna, dungeon.tyra.uid)
    assert "has no torch" in refusal(torches.light_torch, dungeon.anna, dungeon.tyra.uid)
    let_time_pass(dungeon.gm, 599)
    assert dungeon.in_sight() == ["Troll 1"]
    let_time_pass(dungeon.gm, 1)
    assert dungeon.in_sight() == []


def test_without_a_torch_a_lantern_burns_its_oil_and_then_a_candle_is_left(dungeon):
    in_the_dark(dungeon)
    dungeon.tyra.items.filter(key="torch").update(key="lamp_oil")
    assert "has no torch" in refusal(torches.light_torch, dungeon.anna, dungeon.tyra.uid)
    for key in "lantern", "candle":
        dungeon.tyra.items.create(table="items", key=key, quantity=1)
    assert torches.light_torch(dungeon.anna, dungeon.tyra.uid).text.en == "Tyra lights a lantern"
    assert dungeon.in_sight() == ["Troll 1"]
    assert torches.light_torch(dungeon.anna, dungeon.tyra.uid).text.en == "Tyra lights a candle"
    assert dungeon.in_sight() == []


def test_ljus_lights_the_map_and_morker_darkens_it(dungeon):
    in_the_dark(dungeon)
    mage = dungeon.evening.mage("light")
    dungeon.put(mage, 6.5, 3.5)
    casting.cast_effect(dungeon.anna, mage.uid, "light")
    assert dungeon.in_sight() == ["Jätte 1", "Troll 1"]
    dungeon.put(mage, 9.5, 3.5)
    casting.cast_effect(dungeon.anna, mage.uid, "light", manner=casting.Manner("darkness"))
    assert [each.key for each in dungeon.evening.now(mage).effects] == ["light", "light.darkness"]
    assert dungeon.in_sight() == ["Jätte 1"]


def test_fog_by_hand_goes_a_room_at_a_tap_and_not_by_sight(dungeon):
    dungeon.change(fog="hand"), dungeon.put(dungeon.evening.foe(), 12, 3.5), dungeon.door()
    assert (dungeon.has_seen(8, 3.5), dungeon.in_sight()) == (False, [])
    dungeon.fog("room", (17, 8))
    assert (dungeon.has_seen(7.1, 3.5), dungeon.has_seen(2, 8), dungeon.in_sight()) == (
        True,
        False,
        ["Troll 1"],
    )
    dungeon.fog("brush", (12, 2), (12, 5), covers=True)
    assert dungeon.in_sight() == []


@pytest.mark.parametrize(
    ("face", "key", "at", "is_offered"),
    [
        (20, "search", (3.5, 5.5), True),
        (19, "search", (3.5, 5.5), False),
        (20, "spot", (3.5, 5.5), False),
        (20, "search", (6.5, 1.5), False),
    ],
)
def test_a_successful_search_nearby_offers_the_secret_door(dungeon, face, key, at, is_offered):
    evening = dungeon.evening
    dungeon.build("secret", (2.5, 7)), dungeon.walk(*at)
    evening.rolling([face], trials.roll_test, dungeon.anna, dungeon.tyra.uid, f"action.{key}")
    assert (
        searching.finds(evening.seen_by(dungeon.gm))
        == [(dungeon.door_id("secret"), "Tyra", face)] * is_offered
    )
    dungeon.walk(2.5, 6.5)
    assert searching.finds(evening.seen_by(dungeon.gm)) == []


def test_the_party_is_taken_to_another_map_and_finds_the_first_as_it_left_it(dungeon):
    other = library.add_map(dungeon.gm, read_map(files.saved(files.one_page())))
    mapping.bring_party(dungeon.gm, other.pk, metres(2.5, 1.5))
    assert [each["id"] for each in Bot(dungeon.anna).get("maps")["items"]] == [other.pk]
    dungeon.change(shown=True)
    assert (dungeon.square_of(dungeon.tyra), dungeon.has_seen(6, 6)) == ((3.5, 3.5), True)


def test_another_size_of_square_scales_all_that_is_on_the_map(dungeon):
    settings.change_map(dungeon.gm, dungeon.id, square=3)
    seen = Bot(dungeon.anna).get(f"maps/{dungeon.id}")
    assert (seen["width"], seen["pieces"][0]["x"], seen["doors"][0]["line"]) == (60, 10.5, [21, 9, 21, 12])
    assert (dungeon.has_seen(13, 13), dungeon.has_seen(15, 7)) == (True, False)


def test_a_map_moves_with_the_archive(dungeon):
    evening = dungeon.evening
    (
        dungeon.put(evening.foe(), 12, 3.5),
        dungeon.door(),
        dungeon.door(False),
        dungeon.build("secret", (2.5, 7)),
    )
    copy = archives.imported(evening.cast.outsider, archives.exported(dungeon.gm))
    gms = dungeon.gm, archives.gm_in(copy)
    before, after = (Bot(each).get("maps")["items"][0] for each in gms)
    assert after | {"id": dungeon.id} == before
    pictures = (
        Bot(gm).send("GET", f"maps/{each['id']}/picture").content
        for gm, each in zip(gms, (before, after), strict=True)
    )
    assert len(set(pictures)) == 1
    assert copy.shows_map
    assert [each.explored for each in copy.maps.get().sectors.order_by("id")] == [
        each.explored for each in dungeon.known().map.sectors.order_by("id")
    ]

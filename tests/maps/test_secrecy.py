"""What the party has not seen never leaves the server. Faults 24 and 25."""

import json
from io import BytesIO
from random import Random

import pytest
from django.urls import reverse
from PIL import Image, ImageChops

from adventures.actions import mapping
from journal.actions import pins
from journal.actions.writing import create_page
from journal.drafts import Draft, Sharing
from maps import tiles
from maps.actions import library, marking
from maps.actions.undoing import undo_step
from maps.importers.files import read_map
from rules.text import Refused
from sessions.play import fights, gm_overrides, placing, torches
from tests.cast import client_of
from tests.exchange import archives
from tests.exchange.api.bots import Bot, error_of
from tests.maps import files
from tests.maps.dungeon import Dungeon, metres
from tests.table.watching import Browser, Room, everyone

PAINTED = files.uvtt(files.picture(secret_colour=files.UNSEEN))


def has_the_paint(content):
    """Even a faint trace: nothing else in the picture has more blue than green."""
    _red, green, blue = Image.open(BytesIO(content)).convert("RGB").split()
    return ImageChops.subtract(blue, green).getextrema()[1] > 24


def every_picture(dungeon, member):
    row, client = dungeon.known().map, client_of(member)
    for level in range(tiles.top_level(row) + 1):
        for place in tiles.places_at(row, level):
            address = reverse("maps:tile", args=[row.campaign_id, row.pk, level, *place])
            if (reply := client.get(address, {"v": tiles.clear_version(row)})).status_code != 404:
                yield reply.content
    yield Bot(member).send("GET", f"maps/{row.pk}/picture").content


@pytest.mark.parametrize("fog", ["sight", "hand"])
def test_the_colour_of_unseen_rooms_is_in_no_picture_that_a_player_gets(evening, fog):
    dungeon = Dungeon(evening, PAINTED)
    if fog == "hand":
        dungeon.change(fog="hand"), dungeon.fog("all", covers=True), dungeon.fog("room", (2, 2))
    for corner in (6.9, 3.5), (1.2, 6.9), (6.9, 6.9):
        dungeon.walk(*corner)
    pictures = list(every_picture(dungeon, evening.anna))
    assert len(pictures) == 1 + 1 + 1 + 1  # Of each level only the tile with the hall, and the whole.
    assert not any(map(has_the_paint, pictures))
    assert Image.open(BytesIO(pictures[-1])).getpixel((200, 200)) == pytest.approx(files.STONE, abs=6)
    assert has_the_paint(next(every_picture(dungeon, evening.gm)))

    dungeon.walk(3.5, 3.5)
    dungeon.door() if fog == "sight" else dungeon.fog("room", (12, 2))
    assert any(map(has_the_paint, every_picture(dungeon, evening.anna)))
    dungeon.undo()
    assert not any(map(has_the_paint, every_picture(dungeon, evening.anna)))


def all_that_players_get(dungeon):
    cast, bot = dungeon.evening.cast, Bot(dungeon.anna)
    pages = [Browser(cast.owner), Browser(cast.spectator), Browser(cast.gm, "table:display")]
    return " ".join(
        [
            *(each.html for each in pages),
            client_of(cast.owner).get(reverse("maps:index", args=[cast.campaign.pk])).text,
            *(bot.send("GET", each).text for each in ("maps", f"maps/{dungeon.id}", "feed", "fight")),
            *(each.decode() for each in archives.unzipped(archives.own_copy(cast.owner)).values()),
        ]
    )


def pin(dungeon, label, square, **fields):
    plain = {"text": "", "secret": False, "page_id": None, "leads_to_id": None}
    pins.put_pin(dungeon.gm, dungeon.id, None, metres(*square), label=label, **plain | fields)


def test_undo_gives_a_pin_back_the_page_that_it_led_to(evening):
    dungeon = Dungeon(evening)
    inn, mill = (
        create_page(evening.gm, Draft(each, "note"), Sharing("all")) for each in ("Krogen", "Kvarnen")
    )
    pin(dungeon, "Skylten", (4, 4), page_id=inn.pk)
    [made], anna = dungeon.known().pins, Browser(evening.cast.owner)
    with Room(evening.cast.campaign, anna).hearing() as room:
        pins.put_pin(evening.gm, dungeon.id, made.pk, metres(4, 4), page_id=mill.pk, leads_to_id=None)
        room.push()
        assert ("Krogen" in anna.html, "Kvarnen" in anna.html) == (False, True)
        undo_step(evening.gm, dungeon.id)
        room.assert_all_are_as_fresh_pages()
        assert ("Krogen" in anna.html, "Kvarnen" in anna.html) == (True, False)
    undo_step(evening.gm, dungeon.id)
    assert not dungeon.known().pins


def test_no_wall_door_note_or_creature_beyond_sight_reaches_a_player(evening):
    dungeon, lurker = Dungeon(evening), evening.foe("Smygvätte")
    other = library.add_map(evening.gm, read_map(files.saved(files.one_page())))
    plot = create_page(evening.gm, Draft("Förrädaren", "note", "", ""), Sharing())
    dungeon.put(lurker, 8.123, 3.5)
    dungeon.build("door", (12.2468, 5), (13, 5)), dungeon.build("light", (12.0246, 2))
    pin(dungeon, "Fällan", (3, 3), secret=True), pin(dungeon, "Skatten", (12, 3))
    pin(dungeon, "Skylten", (4, 4), page_id=plot.pk, leads_to_id=other.pk)
    marking.scribble(evening.gm, dungeon.id, [metres(5, 5), metres(16.16, 5)])
    far_door = next(each.door.id for each in dungeon.known(evening.gm).doors if each.door.line[0] > 15)
    got = all_that_players_get(dungeon)
    assert "Skylten" in got
    secrets = (
        "Smygvätte",
        str(lurker.uid),
        far_door,
        "Fällan",
        "Skatten",
        "Förrädaren",
        "Gråmunken",
        "24.24",
        "18.03",
    )
    assert [each for each in secrets if each in got] == []

    anna = Bot(evening.anna)
    seen = anna.get(f"maps/{dungeon.id}")
    assert max(x for wall in seen["walls"] for x in wall[::2]) == 10.5
    assert max(y for wall in seen["walls"] for y in wall[1::2]) == 10.5
    assert error_of(anna.send("PATCH", f"maps/{dungeon.id}/doors/{far_door}", {"open": True}))[0] == 404
    assert error_of(anna.send("PUT", f"maps/{dungeon.id}/pieces/{lurker.uid}", {"x": 3, "y": 3}))[0] == 404
    assert error_of(anna.send("GET", f"maps/{other.pk}/picture"))[0] == 404


def ground_sent(dungeon):
    page = Browser(dungeon.anna).html
    return Bot(dungeon.anna).get(f"maps/{dungeon.id}")["walls"], page[
        page.index('id="map-data"') :
    ].partition("</div>")[0]


@pytest.mark.parametrize("at", [(2.5, 1.5), (6.5, 1.5)])
def test_an_unfound_secret_door_leaves_no_seam_on_either_side(evening, at):
    with_door = files.one_page(6)
    without = with_door | {
        "doors": with_door["doors"][:1],
        "rects": [each for each in with_door["rects"] if each["x"]],
    }
    secret, solid = (ground_sent(Dungeon(evening, each, at)) for each in (with_door, without))
    assert secret == solid


def test_a_secret_door_that_the_gm_builds_in_a_seen_wall_changes_nothing_for_players(evening):
    dungeon = Dungeon(evening)
    before = ground_sent(dungeon)
    dungeon.build("secret", (2.5, 7))
    assert ground_sent(dungeon) == before
    dungeon.door(None, kind="secret", found=True)
    assert [each.door.kind for each in dungeon.known().doors].count("secret") == 1


def test_nothing_done_out_of_sight_sends_a_frame(evening):
    dungeon, lurker, known = Dungeon(evening), evening.foe("Smygvätte"), evening.foe("Troll")
    dungeon.put(known, 5.5, 5.5)
    evening.fight(dungeon.tyra, known)
    (
        dungeon.door(),
        dungeon.walk(8.5, 3.5),
        dungeon.walk(6.5, 3.5),
        dungeon.door(False),
        dungeon.put(known, 12, 8),
    )
    dungeon.build("door", (9.5, 3), (9.5, 4)), dungeon.door(), dungeon.door(False)
    inner = next(each.door.id for each in dungeon.known().doors if each.door.line[0] > 12)
    gm, *others = everyone(evening.cast)
    room = Room(evening.cast.campaign, gm, *others)
    with room.hearing():
        for deed in (
            lambda: dungeon.put(lurker, 8.5, 3.5),
            lambda: dungeon.put(lurker, 15, 2),
            lambda: dungeon.put(known, 17, 8),
            lambda: Bot(evening.gm).send("PATCH", f"maps/{dungeon.id}/doors/{inner}", {"open": True}),
            lambda: gm_overrides.hurt_or_heal(evening.gm, known.uid, 15),
            lambda: torches.light_torch(evening.gm, lurker.uid),
            lambda: dungeon.build("wall", (2, 8), (3, 8.6)),
            lambda: pin(dungeon, "Fällan", (3, 3), secret=True),
            dungeon.undo,
            lambda: placing.change_piece(evening.gm, dungeon.id, lurker.uid, squares=2),
            lambda: evening.rolling([9], fights.join_fight, evening.gm, fights.Arrivals([lurker.uid])),
            lambda: placing.remove_piece(evening.gm, dungeon.id, lurker.uid),
            lambda: library.begin_sketch(evening.gm),
        ):
            deed()
            room.push()
            assert gm.frames.pop()
            assert [each.frames for each in others] == [[]] * 4, deed.__code__.co_firstlineno


@pytest.mark.parametrize("seed", range(3))
def test_on_any_evening_the_frames_give_a_fresh_page_and_come_only_with_a_new_revision(evening, seed):
    chance, dungeon = Random(seed), Dungeon(evening, files.uvtt(files.picture(side=8)))
    gm, foes = evening.gm, evening.foes("Vätte", 3)
    evening.dice[:] = [chance.randint(1, 4) for _ in range(300)]

    def anywhere():
        return chance.uniform(1.1, 17.9), chance.uniform(1.1, 8.9)

    deeds = [
        *[lambda: dungeon.put(chance.choice(foes), *anywhere())] * 4,
        *[lambda: dungeon.walk(*anywhere())] * 3,
        lambda: dungeon.put(dungeon.tyra, *anywhere()),
        lambda: dungeon.door(chance.random() < 0.7),
        lambda: dungeon.change(
            fog=chance.choice(["sight", "sight", "hand", "none"]), light=chance.choice(["dark", "bright"])
        ),
        lambda: dungeon.fog("brush", anywhere(), covers=chance.random() < 0.5),
        lambda: dungeon.build(chance.choice(["wall", "secret", "pillar", "light"]), anywhere(), anywhere()),
        lambda: torches.light_torch(gm, dungeon.tyra.uid),
        lambda: marking.scribble(gm, dungeon.id, [metres(*anywhere()) for _ in range(2)]),
        lambda: placing.fight_those_in_sight(gm),
        lambda: evening.seen_by(gm).fight and evening.next_turn(),
        *[dungeon.undo] * 2,
    ]
    player = Browser(evening.anna)
    room = Room(evening.cast.campaign, Browser(gm), player, Browser(gm, "table:display"))
    for _step in range(35):
        before = player.revision, player.digest
        with room.hearing():
            try:
                chance.choice(deeds)()
            except Refused:
                continue
        room.assert_all_are_as_fresh_pages()
        assert player.digest == before[1] or player.revision > before[0]
        pieces = Bot(evening.anna).get(f"maps/{dungeon.id}")["pieces"] if _step % 5 == 0 else []
        assert all(
            dungeon.has_seen(each["x"] / 1.5, each["y"] / 1.5) for each in pieces if each["name"] != "Tyra"
        ), json.dumps(pieces)


def test_a_maps_name_is_the_gms_until_it_is_left_open_to_the_players(evening):
    dungeon = Dungeon(evening)

    def knows_the_name():
        pages = Browser(evening.anna).html, Browser(evening.gm, "table:display").html
        index = client_of(evening.anna).get(reverse("maps:index", args=[evening.anna.campaign_id])).text
        return ["Grottan" in each for each in (*pages, index, str(Bot(evening.anna).get("maps")))]

    assert knows_the_name() == [False] * 4
    dungeon.change(in_atlas=True)
    assert knows_the_name() == [True] * 4


def test_a_hero_that_the_gm_drops_in_the_rock_lands_on_the_nearest_floor(evening):
    rooms = [{"x": 0, "y": 0, "w": 3, "h": 3}, {"x": 9, "y": 0, "w": 3, "h": 3}]
    dungeon = Dungeon(evening, {"rects": rooms}, at=(4.5, 1.5))
    assert dungeon.square_of(dungeon.tyra) == pytest.approx((2.5, 1.5), abs=0.02)
    mapping.bring_party(evening.gm, dungeon.id, metres(7.5, 0.5))
    assert dungeon.square_of(dungeon.tyra) in [(9.5, 0.5), (9.5, 1.5), (10.5, 0.5)]
    assert not dungeon.has_seen(6, 1.5)

import json
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from maps.importers.files import read_map
from maps.models import Map
from rules.space.scene import Scene
from tests.cast import refusal
from tests.exchange.api.bots import Bot, error_of
from tests.maps import files
from tests.maps.dungeon import Dungeon, metres

SMALL = files.picture(side=8)


def read(document):
    return read_map(files.saved(document))


def essence(found):
    doors = [(each.line, each.kind, each.id in found.open_doors) for each in found.layout.doors]
    return found.width, found.height, found.layout.changed(doors=()), doors, found.notes, found.title


def test_a_universal_vtt_file_comes_in_metres():
    lamp = {"position": {"x": 2, "y": 3}, "range": 4, "color": "ffeccd8b"}
    found = read(files.uvtt(lights=[lamp], objects_line_of_sight=[[{"x": 12, "y": 2}, {"x": 13, "y": 2}]]))
    assert (found.width, found.height, found.picture[:2], found.warnings) == (30, 15, (1280, 640), [])
    assert len(found.layout.walls) == 5 + 7 + 3 + 1
    assert {metres(7, 3, 7, 1), metres(12, 2, 13, 2)} <= set(found.layout.walls)
    assert [(each.line, each.kind) for each in found.layout.doors] == [(metres(7, 3, 7, 4), "door")]
    assert [(each.at, 2 * each.radius) for each in found.layout.lights] == [(metres(2, 3), 6)]
    assert not found.open_doors


def test_fault_22_a_cropped_map_keeps_what_lies_on_the_picture_and_counts_the_rest():
    walls = [[(-5, 2), (3, 2)], [(-5, 3), (-1, 3), (-1, 9)], [(0, 0), (20, 0)]]
    document = files.uvtt(
        SMALL, origin=(46, 41), walls=walls, lights=[{"position": {"x": 2, "y": 2}, "range": 3}]
    )
    document["portals"].append({"bounds": [{"x": 1, "y": 1}, {"x": 2, "y": 1}]})
    found = read(document)
    assert found.layout.walls == (metres(0, 2, 3, 2), metres(0, 0, 20, 0))
    assert [each.line for each in found.layout.doors] == [metres(7, 3, 7, 4)]
    assert [each.en for each in found.warnings] == [
        "Left out, since they lie outside the picture: walls: 2, doors: 1, lights: 1."
    ]


@pytest.mark.parametrize("more", [{"environment": {"ambient_light": "ff000000"}}, {"walls": []}])
def test_fault_23_no_lights_or_no_walls_gives_no_black_screen(evening, more):
    assert Dungeon(evening, files.uvtt(SMALL, **more)).has_seen(6.5, 6.5)


def test_a_dark_map_with_lamps_comes_in_dark():
    lamp = {"position": {"x": 2, "y": 3}, "range": 4}
    assert read(files.uvtt(SMALL, lights=[lamp], environment={"ambient_light": "ff202030"})).light == "dark"


def test_a_one_page_dungeon_has_its_rooms_doors_and_notes():
    found = read(files.one_page())
    scene = Scene(found.layout, found.width, found.height)
    assert (found.width, found.height, found.title) == (12, 4.5, "Gråmunkens håla")
    assert [each.line for each in found.layout.doors] == [metres(4.5, 1, 4.5, 2)]
    assert [(each.label, each.at) for each in found.notes] == [
        ("1", metres(6.5, 1.5)),
        ("★", metres(0.5, 1.5)),
    ]
    assert [(each.kind, each.at) for each in found.layout.marks] == [
        ("stairs", metres(0.5, 1.5)),
        ("pillar", metres(2, 1)),
    ]
    assert scene.water.area == 1.5**2
    assert 7 < scene.floor.area / 1.5**2 - 11 < 8  # The round room: between a circle and a square of 3.


@pytest.mark.parametrize(
    ("kind", "door", "is_seen_through", "is_passed"),
    [
        (0, None, True, True),
        (1, "door", False, False),
        (2, None, True, True),
        (4, "portcullis", True, False),
        (5, "door", False, False),
        (6, "secret", False, False),
        (7, "door", False, False),
        (9, None, True, True),
    ],
)
def test_each_type_of_door_stops_what_it_should(kind, door, is_seen_through, is_passed):
    found = read(files.one_page(kind))
    scene, ends = Scene(found.layout, found.width, found.height), (metres(3.5, 1.5), metres(6.5, 1.5))
    assert [each.kind for each in found.layout.doors] == [door] * bool(door)
    assert [not scene.barriers(frozenset(), each).part(*ends) for each in (True, False)] == [
        is_seen_through,
        is_passed,
    ]


def as_texts(value):
    if isinstance(value, dict):
        return {key: as_texts(each) for key, each in value.items()}
    return (
        list(map(as_texts, value))
        if isinstance(value, list)
        else str(value)
        if type(value) in (int, float)
        else value
    )


@pytest.mark.parametrize("document", [files.uvtt(SMALL), files.one_page()])
@pytest.mark.parametrize(
    "save",
    [
        lambda each: json.dumps(each, indent="\t").replace("\n", "\r\n").encode("utf-8-sig"),
        lambda each: json.dumps(each, ensure_ascii=False).encode("utf-16"),
        lambda each: b"\n\n" + json.dumps(each, sort_keys=True).encode() + b"\n",
        lambda each: files.saved(each | {"software": "Dungeon Fog", "objects_line_of_sight": None}),
        lambda each: files.saved(as_texts(each)),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_map(document, save):
    assert essence(read_map(save(document))) == essence(read(document))


@pytest.mark.parametrize("written", ["data:image/png;base64,{}", "{}\n"])
def test_the_picture_may_be_written_in_other_ways(written):
    assert read(files.uvtt() | {"image": written.format(b64encode(SMALL).decode())}).picture.across == 160


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "CMYK"),
        ("JPEG", "L"),
        ("PNG", "P"),
        ("PNG", "LA"),
        ("PNG", "I;16"),
        ("WEBP", "RGBA"),
        ("GIF", "P"),
    ],
)
def test_any_ordinary_picture_is_a_map(kind, mode):
    content = BytesIO()
    Image.new("L", (700, 70), 255).convert(mode).point(
        lambda each: each * (257 if mode == "I;16" else 1)
    ).save(content, kind)
    found = read_map(content.getvalue())
    assert (found.width, found.height, found.fog) == (15, 1.5, "none")
    assert sorted(found.picture.tiles) == [(0, 0, 0), (0, 1, 0), (1, 0, 0)]
    assert min(Image.open(BytesIO(found.picture.tiles[1, 0, 0])).convert("RGB").getpixel((9, 9))) > 240


def test_a_photo_stands_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Kamerafabriken"
    found = read_map(files.picture("JPEG", 8, exif=exif))
    assert found.picture[:2] == (80, 160)
    assert b"Kamerafabriken" not in found.picture.tiles[0, 0, 0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Rum 1: en drake", "cannot be read as a map"),
        (b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "cannot be read as a map"),
        (files.picture()[:2000], "cannot be read as a map"),
        (b'{"name": "Varg"}', "cannot be read as a map"),
        (files.saved(files.uvtt(SMALL))[:-9], "not valid JSON"),
        (files.saved(files.uvtt(SMALL) | {"image": "bild.png"}), "missing or damaged"),
        (files.saved(files.uvtt(SMALL, resolution={})), "map_size: is missing"),
        (files.saved(files.uvtt(SMALL, portals=[{"bounds": [{"x": 1, "y": "norr"}] * 2}])), "portals"),
        (files.saved(files.one_page(rects=[])), "rects"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    assert cause in refusal(read_map, content)


def test_the_api_takes_the_file_as_its_body_and_stores_nothing_of_a_bad_one(cast):
    gm = Bot(cast.gm)
    assert error_of(gm.send("POST", "maps?name=Grottan", b"{nej")) == (422, "invalid")
    assert not Map.objects.exists()
    large = files.saved(files.uvtt(SMALL) | {"notes": " " * 17_000_000})
    made = gm.send("POST", "maps?name=Grottan", large).json()
    assert (made["name"], made["width"], len(made["walls"]), made["shown"]) == ("Grottan", 30, 15, False)
    assert Bot(cast.owner).get("maps")["items"] == []


def test_a_map_counts_against_the_quota(cast, settings):
    cast.campaign.refresh_from_db()
    settings.STORAGE_BYTES = cast.campaign.stored_bytes + 2000
    reply = Bot(cast.gm).send("POST", "maps", files.picture())
    assert "that an account may store here" in reply.json()["error"]["message"]
    assert not Map.objects.exists()


@pytest.mark.parametrize(
    ("saved_as", "is_taken"),
    [({}, True), ({"progressive": True}, True), ({"progressive": True, "subsampling": 0}, False)],
)
def test_a_large_jpeg_is_refused_only_if_it_would_fill_the_memory(monkeypatch, saved_as, is_taken):
    monkeypatch.setattr("maps.importers.pictures.MAX_PIXELS_HELD_WHOLE", 64 * 64 - 1)
    content = BytesIO()
    Image.new("RGB", (64, 64)).save(content, "JPEG", **saved_as)
    if is_taken:
        assert read_map(content.getvalue()).picture.across == 64
    else:
        assert "neither progressive nor interlaced" in refusal(read_map, content.getvalue())

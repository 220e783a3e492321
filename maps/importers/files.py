"""From any file that a GM drops to a map, or a refusal that says why not."""

import re

from pydantic import ValidationError

from maps.importers import pictures
from maps.importers.found import FoundMap
from maps.importers.one_page import OnePageDungeon
from maps.importers.uvtt import Uvtt
from rules.reading.json_text import read_json
from rules.reading.problems import at, cause_of
from rules.space.shapes import SQUARE
from rules.text import Refused, Text

MAX_BYTES = 80_000_000
MAX_VALUES = 600_000
_TOO_LARGE = Text("The file is larger than {limit} MB.", "Filen är större än {limit} MB.")
_MAX_DEPTH = 20
_USUAL_PIXELS_OF_A_SQUARE = 70
_JSON = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s\0]*[{\[]")
_NO_MAP = Text(
    "This cannot be read as a map. Use a whole picture (JPEG, PNG, WebP, GIF or AVIF), "
    "a Universal VTT file, or the JSON of a One Page Dungeon.",
    "Det här går inte att läsa som en karta. Använd en hel bild (JPEG, PNG, WebP, GIF eller AVIF), "
    "en Universal VTT-fil eller JSON från One Page Dungeon.",
)
_TOO_MANY = Text("The file holds more than {limit} values.", "Filen har fler än {limit} värden.")
_FORMATS: dict[str, type[Uvtt | OnePageDungeon]] = {"resolution": Uvtt, "rects": OnePageDungeon}


def read_map(content: bytes) -> FoundMap:
    if len(content) > MAX_BYTES:
        raise Refused(_TOO_LARGE.format(limit=MAX_BYTES // 10**6))
    if _JSON.match(content):
        return _described(content).found()
    try:
        picture = pictures.cut(content)
    except pictures.UnreadablePicture as error:
        raise Refused(_NO_MAP) from error
    width, height = (each * SQUARE / _USUAL_PIXELS_OF_A_SQUARE for each in (picture.across, picture.down))
    return FoundMap(width, height, picture=picture, has_grid=False)


def _described(content: bytes) -> Uvtt | OnePageDungeon:
    if content.count(b",") > MAX_VALUES:  # Before they take any memory.
        raise Refused(_TOO_MANY.format(limit=MAX_VALUES))
    document = read_json(content, _MAX_DEPTH)
    shape = next(
        (each for key, each in _FORMATS.items() if isinstance(document, dict) and key in document), None
    )
    if not shape:
        raise Refused(_NO_MAP)
    try:
        return shape.model_validate(document)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise Refused(at(error["loc"], cause_of(error))) from invalid

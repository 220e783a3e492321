"""From whatever a GM hands in to an adventure: its own file, a One Page Dungeon, or Markdown."""

import re
from typing import IO
from zipfile import is_zipfile

from pydantic import ValidationError

from adventures.actions.founding import found_adventure
from adventures.actions.stocking import own_monsters
from adventures.importers import one_page
from adventures.importers.markdown import MAX_CHARACTERS, MarkdownReader
from adventures.models import Adventure
from adventures.outline import Outline
from campaign.access import require_gm
from campaign.change import FormToken
from campaign.models import Member
from characters.gear.library import Library
from common import pictures
from exchange.archive.columns import safe_picture
from exchange.archive.container import UntrustedZip, first_problem, in_file
from exchange.archive.format import MAX_ROW_BYTES
from journal.actions.pictures import LONGEST_SIDE
from maps import tiles
from maps.importers.files import read_map
from rules.reading.decoding import decoded, storable
from rules.text import Refused, Text

FORMAT = "dunkel-adventure"
VERSION = 1
DOCUMENT = "adventure.json"
MAX_BYTES = 300_000_000
_JSON_OBJECT = re.compile(rb'[\xef\xbb\xbf\xff\xfe\s\0]*\{[\s\0]*"')
_LARGEST_TEXT = 4 * MAX_CHARACTERS + 4
_NOT_AN_ADVENTURE = Text(
    "This zip file is not an adventure. One is downloaded from an adventure's page.",
    "Den här zip-filen är inget äventyr. Ett sådant laddas ner från äventyrets sida.",
)
_ONLY_A_MAP = Text(
    "This is a map without places. Add it under Maps, and put an adventure's places on it.",
    "Det här är en karta utan platser. Lägg till den under Kartor och ställ ut ett äventyrs platser på den.",
)
_NEWER = Text(
    "The adventure is from a newer Dunkel: its format is {found}, and this server reads up to {known}.",
    "Äventyret kommer från en nyare Dunkel: det har format {found}, och servern läser till och med {known}.",
)
_TOO_LARGE = Text("The file is larger than {limit} MB.", "Filen är större än {limit} MB.")
_NAMELESS = Text("New adventure", "Nytt äventyr")


def import_adventure(actor: Member, file: IO[bytes], name: str = "", token: FormToken = None) -> Adventure:
    """`name` is its title, if the file has none."""
    require_gm(actor)
    if is_zipfile(file):
        return _import_own(actor, file, token)
    file.seek(0)
    content, name = file.read(_LARGEST_TEXT + 1), name or str(_NAMELESS)
    if _JSON_OBJECT.match(content):
        found = read_map(content) if len(content) <= _LARGEST_TEXT else None
        if not (found and found.way_in):
            raise Refused(_ONLY_A_MAP)
        return found_adventure(actor, one_page.outline_of(found, name), token)
    if len(content) > _LARGEST_TEXT:
        raise Refused(_TOO_LARGE.format(limit=_LARGEST_TEXT // 10**6))
    return import_markdown(actor, storable(decoded(content)), name, token)


def import_markdown(actor: Member, text: str, name: str = "", token: FormToken = None) -> Adventure:
    monsters = own_monsters(actor)
    reader = MarkdownReader(actor.campaign.book, monsters, Library(actor.campaign).refs)
    return found_adventure(
        actor, reader.outline(text, name or str(_NAMELESS)), token, own=set(monsters.values())
    )


def _import_own(actor: Member, file: IO[bytes], token: FormToken) -> Adventure:
    container = UntrustedZip(file, DOCUMENT, _NOT_AN_ADVENTURE)
    if container.unpacked_bytes > MAX_BYTES:
        raise Refused(_TOO_LARGE.format(limit=MAX_BYTES // 10**6))
    document = container.document(DOCUMENT, MAX_ROW_BYTES)
    stated, version = document.pop("format", None), document.pop("version", None)
    if stated != FORMAT or type(version) is not int or version < 1:
        raise Refused(_NOT_AN_ADVENTURE)
    if version > VERSION:
        raise Refused(_NEWER.format(found=version, known=VERSION))
    try:
        outline = Outline.model_validate(document)
    except ValidationError as invalid:
        raise in_file(DOCUMENT, first_problem(invalid)) from invalid
    wanted = [(each.file, LONGEST_SIDE) for page in outline.all_pages for each in page.pictures]
    wanted += [(each.file, tiles.SIDE) for row in outline.maps for each in row.tiles]
    # Slow, so before the campaign is locked.
    files = {name: _picture(container, name, side) for name, side in wanted}
    return found_adventure(actor, outline, token, files=files)


def _picture(container: UntrustedZip, name: str, side: int) -> bytes:
    content = container.take(name, pictures.MAX_BYTES)
    try:
        return safe_picture(content, side)
    except Refused as refusal:
        raise in_file(name, refusal.reason) from refusal

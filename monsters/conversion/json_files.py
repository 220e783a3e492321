"""Finds the monsters in JSON: one object, a list, a wrapper around a list, or an object to a line."""

import json
import re
from collections.abc import Callable, Iterator

from rules.text import Refused, Text

from . import fifth_edition, pathfinder
from .limits import MAX_JSON_DEPTH, check_line_count, check_monster_count
from .model import Block
from .records import Record, line_of, original_of, record_of

_SPACE = re.compile(r"(?:\s*+(?://|#).*+){0,20}+\s*+")  # with any comment lines in it
_START = re.compile(_SPACE.pattern + r"(?:\{\s*+[\"}]|\[\s*+(?:\[\s*+[\[{]|[{\"]|\]\s*+$|\d+\s*+,))")
_BROKEN = Text(
    "This looks like JSON, but it is broken at line {line}, character {column}. Was all of it copied?",
    "Det här ser ut som JSON men är trasigt på rad {line}, tecken {column}. Kom allt med?",
)
_TOO_DEEP = Text(
    "This JSON is nested more than {limit} levels deep.", "Denna JSON är nästlad i fler än {limit} nivåer."
).format(limit=MAX_JSON_DEPTH)
_FAMILY = Text(
    "“{name}” has no statistics: it describes a family or a template. Use the entry of one creature.",
    "”{name}” saknar värden: posten beskriver en familj eller en mall. Använd posten för en enskild varelse.",
)
_NO_MONSTER = Text(
    "This JSON holds no monster. A 5e monster has “hit_points” and “armor_class”; "
    "a Pathfinder one, “hp” and “ac”.",
    "Denna JSON innehåller inget monster. Ett 5e-monster har ”hit_points” och ”armor_class”, "
    "ett från Pathfinder ”hp” och ”ac”.",
)


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str) -> list[Block]:
    documents = list(_documents(text))
    found: list[tuple[Callable[[Record, str], Block], Record, object]] = []
    for entry in _objects(documents, depth=0):
        if len(entry) < 2:
            continue
        record = record_of(entry)
        if pathfinder.is_monster(record):
            found.append((pathfinder.block_of, record, entry))
        elif fifth_edition.is_monster(record):
            found.append((fifth_edition.block_of, record, entry))
        check_monster_count(len(found))
    if not found:
        first = record_of(documents[0])
        if first.get("type") == "creature":
            raise Refused(_FAMILY.format(name=line_of(first.get("name"))[:100]))
        raise Refused(_NO_MONSTER)
    return [read(record, original_of(entry)) for read, record, entry in found]


def _documents(text: str) -> Iterator[object]:
    # Python refuses to read an integer of thousands of digits; as text it spoils only its own field.
    decoder = json.JSONDecoder(
        parse_int=lambda digits: int(digits) if len(digits) < 20 else digits, strict=False
    )
    text, position, count = text.rstrip(), 0, 0
    while position < len(text):
        space = _SPACE.match(text, position)
        try:
            document, position = decoder.raw_decode(text, space.end() if space else position)
        except json.JSONDecodeError as error:
            raise Refused(_BROKEN.format(line=error.lineno, column=error.colno)) from None
        except RecursionError:
            raise Refused(_TOO_DEEP) from None
        count += 1
        check_line_count(count)
        yield document


def _objects(value: list[object] | Record, depth: int) -> Iterator[Record]:
    if depth > MAX_JSON_DEPTH:
        raise Refused(_TOO_DEEP)
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value:
        if item and isinstance(item, list | dict):
            yield from _objects(item, depth + 1)

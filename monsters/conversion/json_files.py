"""Finds the monsters in JSON: one object, a list, a wrapper around a list, or an object to a line."""

import re
from collections.abc import Callable
from itertools import chain, islice

from rules.reading.json_text import BETWEEN_DOCUMENTS, containers_in, read_loose_json
from rules.text import Refused, Text

from . import fifth_edition, pathfinder
from .limits import MAX_JSON_DEPTH, MAX_LINES, check_line_count, check_monster_count
from .model import Block
from .records import Record, line_of, original_of, record_of

_START = re.compile(
    BETWEEN_DOCUMENTS.pattern + r"(?:\{\s*+[\"}]|\[\s*+(?:\[\s*+[\[{]|[{\"]|\]\s*+$|\d+\s*+,))"
)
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
    documents = list(islice(read_loose_json(text, MAX_JSON_DEPTH), MAX_LINES + 1))
    check_line_count(len(documents))
    found: list[tuple[Callable[[Record, str], Block], Record, object]] = []
    for _place, entry in chain.from_iterable(containers_in(each, MAX_JSON_DEPTH) for each in documents):
        if not isinstance(entry, dict) or len(entry) < 2:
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

"""Finds the monsters in JSON: one object, a list, a wrapper around a list, or an object to a line."""

import re
from collections.abc import Callable
from itertools import chain, islice

from rules.reading.json_text import BETWEEN_DOCUMENTS, containers_in, read_loose_json
from rules.text import Refused, Text

from . import pathfinder
from .fifth import from_json
from .limits import MAX_JSON_DEPTH, MAX_LINES, MAX_NAME_LENGTH, check_line_count, check_monster_count
from .model import Block, PassedOver
from .other_games import program_of
from .records import Record, line_of, original_of, record_of

_START = re.compile(
    BETWEEN_DOCUMENTS.pattern + r"(?:\{\s*+[\"}]|\[\s*+(?:\[\s*+[\[{]|[{\"]|\]\s*+$|\d+\s*+,))"
)
_OF_A_MONSTER = {"size", "challenge_rating", "hit_points", "armor_class", "hit_dice"}
_NO_MONSTER = Text(
    "This JSON holds no monster. A 5e monster has “hit_points” and “armor_class”; "
    "a Pathfinder one, “hp” and “ac”.",
    "Denna JSON innehåller inget monster. Ett 5e-monster har ”hit_points” och ”armor_class”, "
    "ett från Pathfinder ”hp” och ”ac”.",
)


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str) -> list[Block | PassedOver]:
    documents = list(islice(read_loose_json(text, MAX_JSON_DEPTH), MAX_LINES + 1))
    check_line_count(len(documents))
    found: list[tuple[Callable[[Record, str], Block], Record, object]] = []
    passed: list[PassedOver] = []
    foreign: set[int] = set()
    for _place, entry in chain.from_iterable(containers_in(each, MAX_JSON_DEPTH) for each in documents):
        if not isinstance(entry, dict) or len(entry) < 2 or id(entry) in foreign:
            continue
        record = record_of(entry)
        name = line_of(record.get("name"))[:MAX_NAME_LENGTH] or "?"
        if program := program_of(record):
            passed.append(PassedOver(name, program))
            foreign.update(id(each) for _place, each in containers_in(entry, MAX_JSON_DEPTH))
        elif from_json.is_monster(record):
            found.append((from_json.block_of, record, entry))
        elif pathfinder.is_monster(record):
            found.append((pathfinder.block_of, record, entry))
        elif record.get("type") == "creature" or ("name" in record and not _OF_A_MONSTER.isdisjoint(record)):
            passed.append(PassedOver(name))
        check_monster_count(len(found))
    if not (found or passed):
        raise Refused(_NO_MONSTER)
    return [*(read(record, original_of(entry)) for read, record, entry in found), *passed]

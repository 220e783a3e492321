"""Forgiving access to JSON of any shape: a value of the wrong type spoils one field and no more."""

import json
import re
from typing import Any

from .cleaning import printable
from .limits import MAX_PROSE_LENGTH
from .markup import without_tags

Record = dict[str, Any]


def record_of(value: object) -> Record:
    """An object with its keys in one spelling: "Hit Points" and "hitPoints" are hit_points."""
    if not isinstance(value, dict):
        return {}
    return {re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]", "_", key).lower(): item for key, item in value.items()}


def records_of(value: object) -> list[Record]:
    return [
        record_of(item) for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)
    ]


def text_of(value: object) -> str:
    """Any value as text without markup, a line to each paragraph."""
    if value is None:
        return ""
    if isinstance(value, list):
        return ", ".join(filter(None, map(text_of, value)))
    if isinstance(value, dict):
        return text_of(value["name"]) if "name" in value else printable(json.dumps(value, ensure_ascii=False))
    # One character more than any field may have, so that cutting it is still reported.
    return without_tags(printable(str(value)))[: MAX_PROSE_LENGTH + 1]


def line_of(value: object) -> str:
    return text_of(value).replace("\n", " ")


def original_of(value: object) -> str:
    return printable(json.dumps(value, ensure_ascii=False))

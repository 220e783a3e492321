"""Two GMs, or two tabs, editing one entry: each keeps what they changed."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from rules.tables.entries import Row
from rules.text import Refused, Text

_CLASH = Text(
    "Someone changed the same thing while you were editing, so nothing was saved. "
    "Copy what you wrote, then reload the page to see their version.",
    "Någon ändrade samma sak medan du redigerade, så inget sparades. "
    "Kopiera det du skrev och ladda om sidan för att se den andra versionen.",
)


def _digests(row: Row) -> dict[str, str]:
    values = json.loads(row.model_dump_json(), parse_int=float)
    return {name: hashlib.sha256(repr(value).encode()).hexdigest()[:8] for name, value in values.items()}


def version_of(row: Row) -> str:
    """A mark for each field, for a form to carry."""
    return " ".join(_digests(row).values())


def edited_fields(current: Row, wanted: Row, version: str) -> Mapping[str, Any]:
    """What the editor changed after seeing `version`. Raises `Refused` if someone else changed it too."""
    now, typed = _digests(current), _digests(wanted)
    seen = dict(zip(now, version.split(), strict=False)) if version else now
    edited = [name for name in now if typed[name] not in (seen.get(name), now[name])]
    if any(now[name] != seen.get(name) for name in edited):
        raise Refused(_CLASH)
    return {name: getattr(wanted, name) for name in edited}

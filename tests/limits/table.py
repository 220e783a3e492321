"""The table in docs/limits.md."""

import re
from pathlib import Path

_MANUAL = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")

ROWS = {
    what: (int(limit.replace(",", "")), message)
    for what, limit, message in re.findall(r"^\| (.+) \| ([\d,]+) \| (.+) \|$", _MANUAL, re.M)
}
NUMBERS = {limit for limit, _message in ROWS.values()}


def says(message, words):
    """The manual's "…" stands for anything."""
    return bool(re.search(".*".join(map(re.escape, message.split("…"))), words or ""))

"""What the archive's format promises: its name, version and limits."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, Field

FORMAT = "dunkel-campaign"
VERSION = 2
MANIFEST = "manifest.json"

MAX_BYTES = 2_000_000_000
MAX_UNPACKED = 4_000_000_000
MAX_FILES = 50_000
MAX_ROWS = 10_000_000
MAX_ROW_BYTES = 16_000_000
MAX_TEXT = 50_000
MAX_EVENT_TEXT = 250_000
"""Also for a value in JSON. An event may tell what befell a hundred creatures."""
MAX_SEATS = 1_000
MAX_NESTING = 200

Row = dict[str, Any]
Rows = Callable[[str], Iterator[Row]]
"""Gives the rows of the table with that name."""
Progress = Callable[[str, int, int], None]
"""Is told the table in hand, the rows done, and the rows in all."""


class Manifest(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    exported_at: AwareDatetime
    exported_by: int
    """The seat that the importer takes."""
    rows: dict[str, Annotated[int, Field(ge=0)]]
    """By table."""


def file_of(table: str) -> str:
    return f"tables/{table}.jsonl"


def in_silence(table: str, done: int, total: int) -> None:
    """The `Progress` that nobody watches."""

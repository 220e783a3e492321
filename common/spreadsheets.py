"""Writing CSV that a double click opens in Excel."""

import csv
from collections.abc import Iterable
from io import StringIO

from rules.text import Text

# Excel splits at the list separator of its user's region.
_SEPARATOR = Text(",", ";")


def as_csv(rows: Iterable[Iterable[object]], language: str) -> bytes:
    """With the byte-order mark that Excel needs for å, ä and ö."""
    sheet = StringIO()
    csv.writer(sheet, delimiter=_SEPARATOR.in_language(language)).writerows(rows)
    return sheet.getvalue().encode("utf-8-sig")

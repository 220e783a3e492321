"""Excel's and LibreOffice's own files."""

import csv
import re
from collections.abc import Iterator
from io import BytesIO, StringIO
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from python_calamine import CalamineError, CalamineWorkbook

from rules.text import Refused, Text

from .cleaning import as_text
from .limits import MAX_COLUMNS

MAX_UNPACKED_BYTES = 50_000_000
MAX_CELLS = 2_000_000
_SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PLACE = re.compile(rb'<(?:\w+:)?c [^<>]{0,80}?\br="([A-Z]{1,3})([0-9]{1,7})"[^<>]{0,200}[^/]>')
_NO_WORKBOOK = Text(
    "This is not a text file or a workbook that can be opened. From a document, copy the text and paste it.",
    "Det här är varken en textfil eller en arbetsbok som går att öppna. Kopiera texten ur ett dokument "
    "och klistra in den.",
)
_TOO_LARGE = Text(
    "Unpacked, the workbook is larger than {limit} MB. Copy the monsters to a new one.",
    "Uppackad är arbetsboken större än {limit} MB. Kopiera monstren till en ny.",
).format(limit=MAX_UNPACKED_BYTES // 10**6)
_TOO_WIDE = Text(
    "A sheet spans more than {limit} cells. Copy the monsters to a new workbook.",
    "Ett blad spänner över fler än {limit} celler. Kopiera monstren till en ny arbetsbok.",
).format(limit=MAX_CELLS)


def is_workbook(data: bytes) -> bool:
    """Or a word processor's file, which is packed in the same way."""
    return data.startswith(_SIGNATURES)


def sheets_in(data: bytes) -> Iterator[tuple[str, str]]:
    """The name of each, and its cells as text with tabs."""
    try:
        if data.startswith(b"PK"):
            _check_size(ZipFile(BytesIO(data)))
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for name in book.sheet_names:
            sheet, text = book.get_sheet_by_name(name, load_merged_cells=False), StringIO()
            if sheet.height * sheet.width > MAX_CELLS:
                raise Refused(_TOO_WIDE)
            rows = sheet.iter_rows() if sheet.height else ()
            csv.writer(text, "excel-tab").writerows(map(_cell, row[:MAX_COLUMNS]) for row in rows)
            yield name, as_text(text.getvalue())
    except (CalamineError, BadZipFile, ZlibError, EOFError, RuntimeError, ValueError) as error:
        raise Refused(_NO_WORKBOOK) from error


def _check_size(package: ZipFile) -> None:
    """The library makes room for every cell out to the farthest."""
    if sum(each.file_size for each in package.infolist()) > MAX_UNPACKED_BYTES:
        raise Refused(_TOO_LARGE)
    for name in (each for each in package.namelist() if each.startswith("xl/worksheets/")):
        columns, height = set(), 0
        for place in _PLACE.finditer(package.read(name)):
            columns.add(place[1])
            height = max(height, int(place[2]))
        if max(map(_column_number, columns), default=0) * height > MAX_CELLS:
            raise Refused(_TOO_WIDE)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _cell(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)

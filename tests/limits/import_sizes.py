"""A probe for each row of the table that is about notes and workbooks."""

from io import BytesIO
from zipfile import ZipFile

from monsters.conversion import convert
from tests.journal.vault import read
from tests.limits.probes import Scaled, acting
from tests.monsters.conversion.reading import WORKBOOKS


def unpacking_to(size):
    with ZipFile(WORKBOOKS / "friday.xlsx") as whole, ZipFile(file := BytesIO(), "w") as padded:
        for name in whole.namelist():
            padded.writestr(name, whole.read(name))
        padded.writestr("docProps/padding", " " * (size - sum(each.file_size for each in whole.infolist())))
    return file.getvalue()


def spanning(size):
    """The sheet of monsters is six columns wide."""
    last = f'<row r="{-(-size // 6)}"><c r="A{-(-size // 6)}"><v>0</v></c></row></sheetData>'
    with ZipFile(WORKBOOKS / "friday.xlsx") as whole, ZipFile(file := BytesIO(), "w") as longer:
        for name in whole.namelist():
            longer.writestr(name, whole.read(name).replace(b"</sheetData>", last.encode()))
    return file.getvalue()


IMPORT_SIZES = {
    "Bytes in a workbook once unpacked": Scaled(
        "monsters.conversion.workbooks.MAX_UNPACKED_BYTES",
        acting(lambda _cast, n: convert(unpacking_to(n))),
        50_000,
    ),
    "Cells that a workbook's sheet spans": Scaled(
        "monsters.conversion.workbooks.MAX_CELLS", acting(lambda _cast, n: convert(spanning(n))), 60
    ),
    "Bytes in notes and their pictures, packed or unpacked": Scaled(
        "exchange.notes.folder.MAX_BYTES", acting(lambda _cast, n: read({"a.md": "a" * n}))
    ),
    "Bytes in one note": acting(lambda _cast, n: read({"a.md": "a".ljust(n)})),
    "Pages that notes become": Scaled(
        "exchange.notes.reading.MAX_PAGES",
        acting(lambda _cast, n: read({f"{each}.md": "a" for each in range(n)})),
    ),
    "Pictures in notes, counted for each page": Scaled(
        "exchange.notes.reading.MAX_PICTURES",
        acting(lambda _cast, n: read({f"{each}.md": "![[a.png]]" for each in range(n)})),
    ),
}

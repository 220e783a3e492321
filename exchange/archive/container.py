"""Reading an untrusted zip file. Nothing in it is ever unpacked to disk."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import PurePosixPath
from typing import IO

from pydantic import ValidationError

from exchange.archive import format as limits
from exchange.archive.format import FORMAT, MANIFEST, VERSION, Manifest, Row, file_of
from rules.reading.json_text import read_json
from rules.reading.problems import at, cause_of, shortened
from rules.text import Refused, Text

_NOT_A_ZIP = Text(
    "The file is not a whole zip file. Download or pack it again.",
    "Filen är inte en hel zip-fil. Ladda ner eller packa den igen.",
)
_NOT_AN_ARCHIVE = Text(
    "This is not a campaign archive. A GM downloads one under More, Export.",
    "Det här är inget kampanjarkiv. SL laddar ner ett under Mer, Exportera.",
)
_TOO_MANY_FILES = Text("The archive has more than {limit} files.", "Arkivet har fler än {limit} filer.")
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    NotImplementedError,
    ValueError,
    OverflowError,
)
_LISTING_BYTES_PER_FILE = 400
_UNIX, _NAMES_IN_UTF8 = 3, 0x800


def damaged(cause: Text) -> Refused:
    return Refused(Text("The file is damaged. {cause}", "Filen är skadad. {cause}").format(cause=cause))


def in_file(name: str, cause: Text, row: int | None = None) -> Refused:
    place = Text(f"{name}, row {row}", f"{name}, rad {row}") if row else Text.same(name)
    return damaged(Text.join([place, cause], ": "))


def first_problem(invalid: ValidationError) -> Text:
    error = invalid.errors()[0]
    return at(error["loc"], cause_of(error))


class UntrustedZip:
    """Its names count from the folder that holds `landmark`, if any. Without it, the refusal is `lacking`."""

    def __init__(self, file: IO[bytes], landmark: str = "", lacking: Text = _NOT_AN_ARCHIVE) -> None:
        self._zip = _opened(file)
        self._files = _by_name(self._zip.infolist(), landmark, lacking)
        self._taken: set[str] = set()

    @property
    def names(self) -> list[str]:
        return list(self._files)

    @property
    def unpacked_bytes(self) -> int:
        return sum(each.file_size for each in self._files.values())

    def size_of(self, name: str) -> int:
        return self._files[name].file_size

    def take(self, name: str, limit: int) -> bytes:
        """A file serves one row only, or a small archive could fill a large database."""
        if name in self._taken:
            raise in_file(name, Text("is used twice.", "används två gånger."))
        self._taken.add(name)
        with self._open(name) as stream:
            content = stream.read(limit + 1)
        if len(content) > limit:
            raise in_file(name, _larger_than(limit))
        return content

    def document(self, name: str, limit: int) -> Row:
        return _parsed(self.take(name, limit), name)

    def documents(self, name: str, most: int) -> Iterator[Row]:
        """One on each line."""
        for number, line in enumerate(self._lines(name, most), 1):
            yield _parsed(line, name, number)

    def _lines(self, name: str, most: int) -> Iterator[bytes]:
        with self._open(name) as stream:
            for number in range(1, most + 1):
                line = stream.readline(limits.MAX_ROW_BYTES + 1)
                if len(line) > limits.MAX_ROW_BYTES:
                    raise in_file(name, _larger_than(limits.MAX_ROW_BYTES), number)
                if not line.strip() and not stream.read(limits.MAX_ROW_BYTES).strip():
                    return
                yield line

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        if not (info := self._files.get(name)):
            raise in_file(shortened(name), Text("is missing.", "saknas."))
        # The other methods unpack without bound, whatever size the file states.
        if info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused(
                Text(
                    "The zip file has a password or an unusual compression. Zip it again without.",
                    "Zip-filen har lösenord eller en ovanlig komprimering. Packa om den utan.",
                )
            )
        try:
            with BufferedReader(self._zip.open(info)) as stream:  # type: ignore[type-var]
                yield stream
        except _UNREADABLE as error:
            raise in_file(name, Text("cannot be unpacked.", "går inte att packa upp.")) from error


class Container(UntrustedZip):
    """Once made, it is of a version that can be read, within the limits, and has the rows that it lists."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, MANIFEST, _NOT_AN_ARCHIVE)
        self.manifest = self._manifest()
        for table, count in self.manifest.rows.items():
            if sum(1 for _line in self._lines(file_of(table), count + 1)) != count:
                cause = Text("should have {count} rows.", "ska ha {count} rader.")
                raise in_file(shortened(file_of(table)), cause.format(count=count))

    def rows(self, table: str) -> Iterator[Row]:
        return self.documents(file_of(table), self.manifest.rows[table])

    def _manifest(self) -> Manifest:
        stated = self.document(MANIFEST, limits.MAX_ROW_BYTES)
        if stated.get("format") != FORMAT:
            raise Refused(_NOT_AN_ARCHIVE)
        version = stated.get("version")
        if type(version) is not int or version < 1:
            raise in_file(MANIFEST, Text("has no version.", "saknar version."))
        if version > VERSION:
            reason = Text(
                "The archive is from a newer Dunkel: its format is {found}, and this server reads up to "
                "{known}. Upgrade the server first.",
                "Arkivet kommer från en nyare Dunkel: det har format {found}, och servern läser till och med "
                "{known}. Uppgradera servern först.",
            )
            raise Refused(reason.format(found=version, known=VERSION))
        try:
            manifest = Manifest.model_validate(stated)
        except ValidationError as invalid:
            raise in_file(MANIFEST, first_problem(invalid)) from invalid
        if sum(manifest.rows.values()) > limits.MAX_ROWS:
            reason = Text("The archive has more than {limit} rows.", "Arkivet har fler än {limit} rader.")
            raise Refused(reason.format(limit=limits.MAX_ROWS))
        return manifest


def _larger_than(limit: int) -> Text:
    return Text("is larger than {limit} MB.", "är större än {limit} MB.").format(limit=limit // 10**6)


def _opened(file: IO[bytes]) -> zipfile.ZipFile:
    if file.seek(0, os.SEEK_END) > limits.MAX_BYTES:
        raise Refused(Text.join([Text("The archive", "Arkivet"), _larger_than(limits.MAX_BYTES)], " "))
    too_many = Refused(_TOO_MANY_FILES.format(limit=limits.MAX_FILES))
    try:
        # ZipFile reads the whole list of files at once, and has no public way to ask its size first.
        end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
        if end and end[zipfile._ECD_SIZE] > limits.MAX_FILES * _LISTING_BYTES_PER_FILE:  # type: ignore[attr-defined]
            raise too_many
        opened = zipfile.ZipFile(file)
    except _UNREADABLE as error:
        raise Refused(_NOT_A_ZIP) from error
    if len(opened.infolist()) > limits.MAX_FILES:
        raise too_many
    if sum(info.file_size for info in opened.infolist()) > limits.MAX_UNPACKED:
        subject = Text("Unpacked, the archive", "Det uppackade arkivet")
        raise Refused(Text.join([subject, _larger_than(limits.MAX_UNPACKED)], " "))
    return opened


def _path_of(info: zipfile.ZipInfo) -> PurePosixPath:
    """A zip file from macOS or Linux has its names in UTF-8, without saying so."""
    name = info.filename
    if info.create_system == _UNIX and not info.flag_bits & _NAMES_IN_UTF8:
        name = name.encode("cp437", "replace").decode(errors="replace")
    return PurePosixPath(name.replace("\\", "/"))


def _by_name(listed: list[zipfile.ZipInfo], landmark: str, lacking: Text) -> dict[str, zipfile.ZipInfo]:
    """Whatever no row asks for is never read."""
    paths = [(_path_of(info), info) for info in listed if not info.is_dir()]
    if not landmark:
        return {str(path): info for path, info in paths}
    roots = [path.parent for path, _info in paths if path.name == landmark]
    if not roots:
        raise Refused(lacking)
    if len(roots) > 1:
        raise Refused(
            Text(
                "The zip file holds more than one archive. Import one at a time.",
                "Zip-filen innehåller mer än ett arkiv. Importera ett i taget.",
            )
        )
    return {str(path.relative_to(roots[0])): info for path, info in paths if path.is_relative_to(roots[0])}


def _parsed(content: bytes, name: str, row: int | None = None) -> Row:
    try:
        parsed = read_json(content, limits.MAX_NESTING)
    except Refused as refusal:
        raise in_file(name, refusal.reason, row) from refusal
    if not isinstance(parsed, dict):
        raise in_file(name, Text("must be an object, in braces.", "ska vara ett objekt, inom klamrar."), row)
    return parsed

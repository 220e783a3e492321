"""The files that were handed in, loose or zipped, and which of them a link in a note means."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

from django.core.files import File

from exchange.archive.container import UntrustedZip
from journal.addresses import fold_name
from rules.reading.decoding import storable
from rules.text import Refused, Text

MAX_BYTES = 300_000_000
_LONGEST_PATH = 500
_TOO_LARGE = Text(
    "The files are larger than {limit} MB together. Bring in one folder at a time.",
    "Filerna är tillsammans större än {limit} MB. Läs in en mapp i taget.",
)
_TWICE = Text(
    "Two files are called {name}. Zip the folder, so that they stay apart.",
    "Två filer heter {name}. Packa mappen som zip, så hålls de isär.",
)
_OF_THE_SYSTEM = {"__macosx", "thumbs.db", "desktop.ini"}


@dataclass(frozen=True, eq=False)
class Entry:
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


class Folder:
    def __init__(self, uploads: Iterable["File[bytes]"]) -> None:
        found = [each for upload in uploads for each in _entries(upload) if not _is_hidden(each.path)]
        if sum(each.size for each in found) > MAX_BYTES:
            raise Refused(_TOO_LARGE.format(limit=MAX_BYTES // 10**6))
        self.entries = sorted(found, key=lambda each: fold_name(str(each.path)))
        self._by_ending: dict[str, list[Entry]] = defaultdict(list)
        self._by_path: dict[str, Entry] = {}
        paths = set()
        for each in sorted(self.entries, key=lambda each: len(each.path.parts)):
            if each.path in paths:
                raise Refused(_TWICE.format(name=str(each.path)))
            paths.add(each.path)
            self._by_path.setdefault(fold_name(str(each.path)), each)
            for start in range(len(each.path.parts)):
                self._by_ending[fold_name("/".join(each.path.parts[start:]))].append(each)

    def find(self, address: str, seen_from: Entry) -> Entry | None:
        """As Obsidian does: beside the note, else by the end of its path, and the nearest the top first."""
        beside = posixpath.normpath(f"{seen_from.path.parent}/{address}")
        if found := self._by_path.get(fold_name(beside)):
            return found
        for ending in (address.lstrip("./"), address.rpartition("/")[2]):
            if candidates := self._by_ending.get(fold_name(ending)):
                return candidates[0]
        return None


def _entries(upload: "File[bytes]") -> list[Entry]:
    name = upload.name or ""
    if not name.lower().endswith(".zip"):
        return [Entry(_path(name), upload.size, upload.read)]
    zipped = UntrustedZip(upload)
    sizes = {each: zipped.size_of(each) for each in zipped.names}
    return [Entry(_path(each), size, partial(zipped.take, each, size)) for each, size in sizes.items()]


def _path(name: str) -> PurePosixPath:
    """macOS writes å as two characters."""
    return PurePosixPath(unicodedata.normalize("NFC", storable(name))[-_LONGEST_PATH:].lstrip("/"))


def _is_hidden(path: PurePosixPath) -> bool:
    """Obsidian keeps its settings in .obsidian, and what is deleted in .trash."""
    return any(part.startswith(".") or part.lower() in _OF_THE_SYSTEM for part in path.parts)

"""From a folder of notes to the pages that they would become."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import unquote

import yaml

from campaign.hidden import LINK, PICTURE, Link, comments, without_comments
from common import pictures
from common.heavy_work import report_progress
from common.markdown_size import check_growth
from exchange.notes.folder import Entry, Folder
from exchange.notes.splitting import embedded, parts_of
from journal.actions.pictures import LONGEST_SIDE
from journal.addresses import fold_name, readings_of
from journal.models import MAX_CAPTION, MAX_TITLE, Kind
from rules.reading.decoding import decoded, storable
from rules.text import Refused, Text

MAX_PAGES = 1_000
MAX_PICTURES = 1_000
MAX_NOTE_BYTES = 1_000_000
_SUFFIXES = {".md", ".markdown", ".txt"}
_PLAIN_PICTURE = re.compile(
    r"""!\[[^\[\]\n]*\]\((?:<([^<>:\n]{1,500})>|((?>(?:[^()<>:"\n]|\([^()\n]{0,50}\)){1,500})))(?:"[^"\n]*")?\)"""
)
_NOT_IN_A_NAME = str.maketrans("[]|", "()-")
_KINDS = {
    Kind.PLACE: "places locations platser",
    Kind.PERSON: "people persons npc npcs characters personer slp",
    Kind.QUEST: "quests uppdrag",
    Kind.HANDOUT: "handouts",
    Kind.TABLE: "tables tabeller slumptabeller",
}
_KIND_BY_FOLDER = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_NO_NOTES = Text(
    "There is no note here that can be read. Choose Markdown files (.md), or a zipped folder of them.",
    "Här finns ingen anteckning som går att läsa. Välj Markdown-filer (.md) eller en zippad mapp med sådana.",
)
_TOO_MANY_PAGES = Text(
    "The notes come to more than {limit} pages. Bring in one folder at a time.",
    "Anteckningarna blir fler än {limit} sidor. Läs in en mapp i taget.",
)
_TOO_MANY_PICTURES = Text(
    "The notes show more than {limit} pictures. Bring in one folder at a time.",
    "Anteckningarna visar fler än {limit} bilder. Läs in en mapp i taget.",
)
_TOO_LARGE = Text("It is larger than {limit} MB.", "Den är större än {limit} MB.")
_NOT_SHOWN = Text("No note shows this picture.", "Ingen anteckning visar den här bilden.")
_OTHER_SORT = Text("It is neither a note nor a picture.", "Den är varken en anteckning eller en bild.")


@dataclass(frozen=True)
class FoundPicture:
    image: bytes
    width: int
    height: int


@dataclass
class FoundPage:
    note: Entry
    title: str
    text: str
    links: dict[str, int] = field(default_factory=dict)
    pictures: dict[str, FoundPicture] = field(default_factory=dict)
    """By caption, which is what the text calls them."""
    missing_pictures: list[str] = field(default_factory=list)

    @property
    def kind(self) -> Kind:
        folders = (fold_name(each).lstrip("0123456789 ._-") for each in reversed(self.note.path.parent.parts))
        return next((_KIND_BY_FOLDER[each] for each in folders if each in _KIND_BY_FOLDER), Kind.NOTE)

    @property
    def open_pictures(self) -> list[str]:
        """The others are only in comments, which players never get."""
        return embedded(without_comments(self.text))


class Notes:
    def __init__(self, folder: Folder) -> None:
        self.pages: list[FoundPage] = []
        self.left_out: dict[Entry, Text] = {}
        self._folder = folder
        self._first_pages: dict[Entry, int] = {}
        self._pictures: dict[Entry, FoundPicture | None] = {}
        self._titles: set[str] = set()
        self._aliases: dict[str, int] = {}
        self._read_texts([each for each in folder.entries if _is_note(each)])
        if sum(len(embedded(each.text)) for each in self.pages) > MAX_PICTURES:
            raise Refused(_TOO_MANY_PICTURES.format(limit=MAX_PICTURES))
        for number, page in enumerate(self.pages):
            report_progress(number, len(self.pages))
            self._find_links(page)
            self._find_pictures(page)
        for each in folder.entries:
            if each not in self._first_pages and each not in self._pictures:
                self.left_out.setdefault(each, _NOT_SHOWN if PICTURE.search(each.path.name) else _OTHER_SORT)

    def _read_texts(self, notes: list[Entry]) -> None:
        too_many = Refused(_TOO_MANY_PAGES.format(limit=MAX_PAGES))
        if len(notes) > MAX_PAGES:
            raise too_many
        namesakes = Counter(fold_name(each.path.stem) for each in notes)
        for note in notes:
            try:
                parts = _parts(note)
            except Refused as refusal:
                self.left_out[note] = refusal.reason
                continue
            name = note.path.stem
            if namesakes[fold_name(name)] > 1 and note.path.parent.name:
                name = f"{name} ({note.path.parent.name})"
            self._add(note, name, parts)
            if len(self.pages) > MAX_PAGES:
                raise too_many
        if not self.pages:
            reasons = (
                Text.join([Text.same(str(each.path)), why], ": ") for each, why in self.left_out.items()
            )
            raise Refused(next(reasons, _NO_NOTES))

    def _add(self, note: Entry, name: str, parts: list[str]) -> None:
        first = self._first_pages[note] = len(self.pages)
        self._aliases |= dict.fromkeys(map(fold_name, _aliases_in(parts[0])), first)
        self.pages += [FoundPage(note, self._free_title(name), each) for each in parts]
        for number in range(first + 1, len(self.pages)):
            before, title = self.pages[number - 1], self.pages[number].title
            before.text += f"\n\n→ [[{title}]]"
            before.links[fold_name(title)] = number

    def _free_title(self, name: str) -> str:
        name = " ".join(name.translate(_NOT_IN_A_NAME).split()) or "–"
        title, number = name[:MAX_TITLE].strip(), 1
        while fold_name(title) in self._titles:
            number += 1
            title = f"{name[: MAX_TITLE - 7].strip()} ({number})"
        self._titles.add(fold_name(title))
        return title

    def _find_links(self, page: FoundPage) -> None:
        for address in {Link.of(each).address for each in LINK.finditer(page.text)}:
            for name, _heading in readings_of(address):
                note = self._folder.find(name if name.lower().endswith(".md") else f"{name}.md", page.note)
                if (
                    number := self._first_pages.get(note) if note else self._aliases.get(fold_name(name))
                ) is not None:
                    page.links.setdefault(fold_name(name), number)
                    break

    def _find_pictures(self, page: FoundPage) -> None:
        """A page knows its pictures by their file names alone, so two with one name are told apart."""
        captions: dict[Entry, str] = {}
        for address in embedded(page.text):
            entry = self._folder.find(address, page.note)
            if not (entry and (picture := self._picture(entry))):
                page.missing_pictures.append(address[-MAX_CAPTION:])
                continue
            name = address.rpartition("/")[2]
            caption = captions.setdefault(entry, name[-MAX_CAPTION:])
            if fold_name(caption) in {fold_name(each) for other, each in captions.items() if other != entry}:
                caption = captions[entry] = f"{len(captions)} {name[4 - MAX_CAPTION :]}"
            page.text = re.sub(
                rf"(?<=!\[\[) *{re.escape(address)} *(?=[\]|\\])", caption.replace("\\", r"\\"), page.text
            )
            page.pictures[caption] = picture

    def _picture(self, entry: Entry) -> FoundPicture | None:
        if entry not in self._pictures:
            self._pictures[entry] = None
            try:
                _check_size(entry, pictures.MAX_BYTES)
                picture = pictures.decoded(entry.read(), LONGEST_SIDE)
            except Refused as refusal:
                self.left_out[entry] = refusal.reason
            else:
                picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
                self._pictures[entry] = FoundPicture(pictures.encoded(picture), *picture.size)
        return self._pictures[entry]


def _is_note(entry: Entry) -> bool:
    return entry.path.suffix.lower() in _SUFFIXES and not entry.path.stem.endswith(".excalidraw")


def _aliases_in(text: str) -> list[str]:
    front = next((each.contents[0] for each in comments(text) if each.contents[0].startswith("---")), "")
    with suppress(yaml.YAMLError, RecursionError, AttributeError):
        named = yaml.load(front[3:-3], yaml.BaseLoader).get("aliases", [])
        return [each for each in ([named] if isinstance(named, str) else named) if isinstance(each, str)]
    return []


def _check_size(entry: Entry, limit: int) -> None:
    if entry.size > limit:
        raise Refused(_TOO_LARGE.format(limit=limit // 10**6))


def _parts(note: Entry) -> list[str]:
    _check_size(note, MAX_NOTE_BYTES)
    text = storable(decoded(note.read())) if note.size else ""
    text = re.sub(r"\r\n?", "\n", text).strip("\n").rstrip()
    parts = parts_of(_PLAIN_PICTURE.sub(_as_embedded, text))
    for each in parts:
        check_growth(each)
    return parts


def _as_embedded(found: re.Match[str]) -> str:
    address = storable(unquote(found[1] or found[2])).strip()
    return f"![[{address}]]" if PICTURE.search(address) and not set(address) & set("[]|\n") else found[0]

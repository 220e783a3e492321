"""A note that is more than a page holds goes on on further pages."""

from collections.abc import Iterator

from campaign.hidden import LINK, PICTURE, whole_lines
from common.fields import MAX_TEXT
from journal.actions.pictures import MAX_PICTURES
from rules.text import Refused, Text

_ROOM = MAX_TEXT - 120  # for a link to the next page
_TOO_LONG = Text(
    "It has a paragraph or comment of more than {limit} characters, or with more than {pictures} pictures.",
    "Den har ett stycke eller en kommentar med mer än {limit} tecken eller fler än {pictures} bilder.",
).format(limit=_ROOM, pictures=MAX_PICTURES)


def embedded(text: str) -> list[str]:
    """The addresses of its pictures, once each."""
    links = (each for each in LINK.finditer(text) if text[each.start() - 1 : each.start()] == "!")
    addresses = (each["address"].strip() for each in links if each["address"])
    return list(dict.fromkeys(each for each in addresses if PICTURE.search(each)))


def parts_of(text: str) -> list[str]:
    """Cut between paragraphs where that will do, and never in a comment."""
    if _fits(text, MAX_TEXT):
        return [text]
    parts, pictures = [""], 0
    for piece in _pieces(text):
        pictures += (more := len(embedded(piece)))
        if len(parts[-1]) + len(piece) > _ROOM or pictures > MAX_PICTURES:
            parts.append("")
            pictures = more
        parts[-1] += piece
    return [each.strip("\n") for each in parts]


def _fits(text: str, room: int = _ROOM) -> bool:
    return len(text) <= room and len(embedded(text)) <= MAX_PICTURES


def _pieces(text: str) -> Iterator[str]:
    paragraph: list[str] = []
    for line in whole_lines(f"{text}\n\n"):
        paragraph.append(line)
        if line.strip() or (
            paragraph[0].startswith("#") and len(paragraph) == 2
        ):  # A heading stays with its text.
            continue
        yield from _as_one_or_lines(paragraph)
        paragraph = []
    yield from _as_one_or_lines(paragraph)


def _as_one_or_lines(lines: list[str]) -> list[str]:
    if _fits(whole := "".join(lines)):
        return [whole]
    if not all(map(_fits, lines)):
        raise Refused(_TOO_LONG)
    return lines

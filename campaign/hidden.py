"""The parts of a written text that are not for players: front matter, comments, and where a link leads.

They are found in the bare text, also inside code, so that no Markdown around them can lay them open.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from campaign.models import Member

_FRONT_MATTER = re.compile(r"[\ufeff\s]*(---[ \t\r]*\n(?s:(.*?))^(?:---|\.\.\.)[ \t\r]*)$", re.MULTILINE)
_PROPERTY = re.compile(r"^[^:\n]+:", re.MULTILINE)
# As in Obsidian, a comment that is never closed lasts to the end.
_COMMENT = re.compile(
    r"%%(?s:(.*?))(?:%%|\Z)|<!--(?s:(.*?))(?:-->|\Z)|^(\[[^\[\]\n]+\]: *(?:#|<>) .*)", re.MULTILINE
)
LINK = re.compile(
    r"\[\[(?P<address>[^\[\]|\n]*[^\[\]|\n\\])(?:(?P<bar>\\?\|)(?P<words>(?:[^\[\]]|\[[^\[\]]*\])*))?\]\]"
    r"|\[(?P<text>[^\[\]\n]+)\]\(<?(?P<file>[^:()<>#\[\n]+)\.md(?P<heading>#[^()<>\[\n]*)?>?\)"
)
"""`[[address]]`, `[[address|words]]`, and `[words](address.md)`, which is Obsidian's other way."""
PICTURE = re.compile(r"\.(?:jpe?g|png|webp|gif|avif|hei[cf]|bmp|tiff?)$", re.IGNORECASE)

Known = Callable[[str], str]
"""Gives as much of a link's address as the viewer knows of, which may be nothing."""
IsOwn = Callable[[str], bool]
"""Whether the viewer wrote the hidden part with this content."""


@dataclass(frozen=True)
class Link:
    address: str
    words: str
    """Empty if the address itself is what is read."""

    @classmethod
    def of(cls, match: re.Match[str]) -> "Link":
        if match["file"]:
            return cls(unquote(match["file"] + (match["heading"] or "")).strip(), match["text"].strip())
        address = match["address"].strip()
        # After the bar of an embedded picture stands its width, or words that are never shown.
        is_embedded = match.string.endswith("!", 0, match.start()) and PICTURE.search(address)
        return cls(address, "" if is_embedded else (match["words"] or "").strip())


@dataclass(frozen=True)
class Cut:
    """A stretch of the text that the viewer does not get."""

    start: int
    end: int
    contents: tuple[str, ...]
    """What is hidden, without the marks of a comment."""
    instead: str = ""


def nothing_known(address: str) -> str:
    return ""


def nothing_own(content: str) -> bool:
    return False


def text_for(
    viewer: Member | None, text: str, known: Known = nothing_known, is_own: IsOwn = nothing_own
) -> str:
    """What the viewer may have of a stored text. Every page, form, search, export and reply asks here.

    None is someone outside the campaign, or any player at all.
    """
    if viewer and viewer.is_gm:
        return text
    text = without(text, comment_cuts(text, is_own))
    return without(text, link_cuts(text, known, is_own))


def without(text: str, cuts: Iterable[Cut]) -> str:
    kept, done = [], 0
    for cut in cuts:
        kept += [text[done : cut.start], cut.instead]
        done = cut.end
    return "".join(kept) + text[done:]


def without_comments(text: str) -> str:
    return without(text, comment_cuts(text))


def comments(text: str) -> Iterator[Cut]:
    """With the front matter."""
    start = 0
    if (front := _FRONT_MATTER.match(text)) and _PROPERTY.search(front[2]):
        start = front.end()
        yield Cut(0, start, (front[1].strip(),))
    for match in _COMMENT.finditer(text, start):
        yield Cut(*match.span(), (match[match.lastindex or 0].strip(),))


def comment_cuts(text: str, is_own: IsOwn = nothing_own) -> list[Cut]:
    """With the space around them, so that no gap shows where they stood."""
    runs: list[list[Cut]] = []
    for comment in comments(text):
        if is_own(comment.contents[0]):
            continue
        if runs and not text[runs[-1][-1].end : comment.start].strip():
            runs[-1].append(comment)
        else:
            runs.append([comment])
    cuts: list[Cut] = []
    for run in runs:
        start, end = _with_space(text, run[0].start, run[-1].end, cuts[-1].end if cuts else 0)
        cuts.append(Cut(start, end, tuple(each.contents[0] for each in run)))
    return cuts


def _with_space(text: str, start: int, end: int, earliest: int) -> tuple[int, int]:
    """Of the space before and the space after, the wider stays."""
    before = text[earliest:start]
    first = earliest + len(before.rstrip())
    last = len(text) - len(text[end:].lstrip())
    if first == 0 or last == len(text):
        return first, last
    if text[first:start].count("\n") > text[end:last].count("\n") or (end == last and text[end].isalnum()):
        return start, last
    return first, end


def link_cuts(text: str, known: Known, is_own: IsOwn) -> Iterator[Cut]:
    """A link in other words is only those words to a viewer who does not know where it leads."""
    for match in LINK.finditer(text):
        link = Link.of(match)
        if link.words and (address := known(link.address)) != link.address and not is_own(match[0]):
            instead = f"[[{address}{match['bar'] or '|'}{link.words}]]" if address else link.words
            yield Cut(*match.span(), (match[0],), instead)


def contents_of(text: str) -> set[str]:
    """All in the text that may be hidden from someone."""
    links = (each for part in (text, without_comments(text)) for each in LINK.finditer(part))
    return {each.contents[0] for each in comments(text)} | {each[0] for each in links if Link.of(each).words}


def whole_lines(text: str) -> list[str]:
    """A comment of several lines counts as one, so that its marks stay together."""
    inside = {place for each in comments(text.rstrip()) for place in range(each.start, each.end)}
    ends = [each.end() for each in re.finditer("\n", text) if each.start() not in inside]
    return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]

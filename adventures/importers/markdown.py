"""A Markdown text as an adventure: a heading begins a place, and what is quoted is read aloud."""

import re
import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from django.utils.text import capfirst

from adventures.actions.stocking import MAX_OF_A_SORT
from adventures.actions.writing import check_place_count
from adventures.outline import (
    MAX_ENCOUNTERS,
    CreatureRow,
    EncounterRow,
    HoardRow,
    Outline,
    PageRow,
    PlaceRow,
    TrapRow,
)
from campaign.hidden import comments
from common.fields import MAX_TEXT
from common.markdown_size import bounded_parser
from common.markdown_text import escaped
from journal.markdown import plain_text
from journal.models import MAX_TITLE
from monsters.actions.encounters import MAX_INDIVIDUALS
from rules.gear.hoards import read_hoard
from rules.monsters.bands import read_band
from rules.play.traps import read_trap
from rules.tables.book import Rulebook
from rules.text import Refused, Text

MAX_CHARACTERS = 1_000_000
_BLOCKS = bounded_parser().disable(["inline", "measure_links", "table"])
_NUMBER = re.compile(r"^[0-9]{1,3}[a-z]?(?:[.):]| [-–—])\s+(?=\S)")
_QUOTE_MARK = re.compile(r"^ {0,3}> ?", re.MULTILINE)
_CALLOUT = re.compile(r"\s*\[!([\w-]+)\][+-]?.*\n?")
_READ_ALOUD = ("quote", "cite", "read", "read-aloud", "readaloud", "högläsning")
_LABELLED = re.compile(
    r"^(?:[-*+] )?[*_]{0,2}(?:(?P<encounter>drabbning|encounter|monsters?)"
    r"|(?P<hoard>skatt|treasure|hoard)|(?P<trap>fälla|trap))"
    r"(?: \((?P<name>[^()\n]{1,100})\))?[*_]{0,2}:[*_]{0,2} *"
    r"(?P<words>\S.*|\n?(?:\n[-*+] .+){1,50})\n?",
    re.IGNORECASE | re.MULTILINE,
)
_BACKGROUND = ("bakgrund", "background", "inledning", "introduction", "översikt", "overview")
_MOST_UNREAD = 10
_UNREAD = Text("These lines stay as notes:", "De här raderna står kvar som anteckningar:")
_NO_HEADINGS = Text(
    "The text has no headings to make places of. Begin each place with a line such as “## The cellar”.",
    "Texten har inga rubriker att göra platser av. Börja varje plats med en rad som ”## Källaren”.",
)
_TOO_LONG = Text(
    "“{title}” is longer than {limit} characters. Split it with more headings.",
    "”{title}” är längre än {limit} tecken. Dela upp det med fler rubriker.",
)


class _Block(NamedTuple):
    start: int
    end: int
    """In lines."""
    level: int = 0
    """Of a heading. A quotation has none."""
    title: str = ""
    is_numbered: bool = False


def _blocks(text: str) -> Iterator[_Block]:
    """Not those in a comment or the front matter."""
    bare, done = [], 0
    for each in comments(text):
        bare += [text[done : each.start], re.sub(r"[^\n]+", "", text[each.start : each.end])]
        done = each.end
    tokens = _BLOCKS.parse("".join(bare) + text[done:])
    for place, token in enumerate(tokens):
        if token.level or not token.map:
            continue
        start, end = token.map
        if token.type == "heading_open":
            title, numbers = _NUMBER.subn("", tokens[place + 1].content)
            yield _Block(start, end, int(token.tag[1]), plain_text(title).strip(), bool(numbers))
        elif token.type == "blockquote_open":
            yield _Block(start, end)


def _places_among(headings: list[_Block], quotations: list[_Block], end: int) -> Iterator[_Block]:
    """The highest headings. One with several rooms under it, numbered or with a quotation each, gives way."""
    top = min(each.level for each in headings)
    starts = [place for place, each in enumerate(headings) if each.level == top]
    quoted = [each.start for each in quotations]
    for first, last in zip(starts, [*starts[1:], len(headings)], strict=True):
        inner = headings[first + 1 : last]
        stops = [*(each.start for each in inner[1:]), headings[last].start if headings[last:] else end]
        rooms = sum(
            each.is_numbered or bisect(quoted, each.start) < bisect(quoted, stop)
            for each, stop in zip(inner, stops, strict=False)
        )
        yield headings[first]
        if rooms > 1:
            yield from _places_among(inner, quotations, stops[-1])


@dataclass
class MarkdownReader:
    book: Rulebook
    monsters: Mapping[str, str]
    things: Mapping[str, str]
    """The refs of the campaign's own, by name in lower case."""
    _encounters: list[EncounterRow] = field(default_factory=list)
    _unread: list[str] = field(default_factory=list)

    def outline(self, text: str, name: str) -> Outline:
        """`name` is its title, unless one heading stands above all the others."""
        if len(text) > MAX_CHARACTERS:
            reason = Text(
                "The text is longer than {limit} characters.", "Texten är längre än {limit} tecken."
            )
            raise Refused(reason.format(limit=MAX_CHARACTERS))
        text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)).replace("\N{NO-BREAK SPACE}", " ")
        lines, blocks = text.split("\n"), list(_blocks(text))
        headings = [each for each in blocks if each.level]
        levels, title = Counter(each.level for each in headings), None
        if headings[1:] and headings[0].level == min(levels) and levels[min(levels)] == 1:
            title, *headings = headings
        if not headings:
            raise Refused(_NO_HEADINGS)
        quotations = [each for each in blocks if not each.level]
        starts = list(_places_among(headings, quotations, len(lines)))
        starts = starts[bool(starts[1:]) and starts[0].title.lower() in _BACKGROUND :]
        sections = [
            (each, following.start if following else len(lines))
            for each, following in zip_longest(starts, starts[1:])
            if not (following and following.level > each.level and not any(lines[each.end : following.start]))
        ]
        check_place_count(len(sections))
        before = (
            [*lines[: title.start], *lines[title.end : starts[0].start]]
            if title
            else lines[: starts[0].start]
        )
        name = (title and title.title) or name
        places = tuple(
            self._place(
                heading,
                lines,
                end,
                [each for each in quotations if heading.end <= each.start < end],
            )
            for heading, end in sections
        )
        if self._unread:
            before += ["", str(_UNREAD), *(f"- {each}" for each in self._unread[:_MOST_UNREAD])]
        background = PageRow(title=name[:MAX_TITLE], gm_text=_fitting(name, "\n".join(before)))
        return Outline(background=background, places=places, encounters=tuple(self._encounters))

    def _place(self, heading: _Block, lines: list[str], end: int, quotations: list[_Block]) -> PlaceRow:
        aloud, notes, done = [], [], heading.end
        for each in quotations:
            quoted = _QUOTE_MARK.sub("", "\n".join(lines[each.start : each.end]))
            callout = _CALLOUT.match(quoted)
            if not callout or callout[1].lower() in _READ_ALOUD:
                aloud.append(quoted[callout.end() if callout else 0 :].strip())
                notes += lines[done : each.start]
                done = each.end
        title, held = heading.title[:MAX_TITLE], _Held()
        written = _fitting(title, "\n".join([*notes, *lines[done:end]]))
        hidden = [range(each.start, each.end) for each in comments(written)]
        written = _LABELLED.sub(
            lambda line: line[0] if any(line.start() in each for each in hidden) else self._take(line, held),
            written,
        )
        return PlaceRow(
            title=title,
            text=_fitting(title, "\n\n".join(aloud)),
            gm_text=re.sub(r"\n{3,}", "\n\n", written).strip(),
            encounters=tuple(held.encounters),
            hoards=tuple(held.hoards),
            traps=tuple(held.traps),
        )

    def _take(self, line: re.Match[str], held: "_Held") -> str:
        """Gives what stays in the notes: a line that cannot be read, and a trap's, which may say more."""
        words, name = re.sub(r"(?m)^[-*+] ", "", line["words"]).strip(), line["name"]
        try:
            if line["hoard"] and len(held.hoards) < MAX_OF_A_SORT:
                contents = read_hoard(words.rstrip("."), self.book, self.things)
                held.hoards.append(HoardRow(name=name or line["hoard"].capitalize(), contents=contents))
                return ""
            if line["trap"] and len(held.traps) < MAX_OF_A_SORT:
                called, rule = read_trap(words, self.book)
                held.traps.append(
                    TrapRow(name=(name or called or line["trap"].capitalize())[:MAX_TITLE], rule=rule)
                )
            elif (
                line["encounter"]
                and len(held.encounters) < MAX_OF_A_SORT
                and len(self._encounters) < MAX_ENCOUNTERS
            ):
                band = read_band(words, self.monsters)
                if 0 < sum(count for _ref, count in band) <= MAX_INDIVIDUALS:
                    creatures = tuple(CreatureRow(monster=ref) for ref, count in band for _ in range(count))
                    held.encounters.append(own_id := f"encounter-{len(self._encounters)}")
                    self._encounters.append(
                        EncounterRow(
                            id=own_id,
                            name=(name or capfirst(words.rstrip(".").replace("\n", ", ")))[:MAX_TITLE],
                            creatures=creatures,
                        )
                    )
                    return ""
        except Refused as refusal:
            self._unread.append(escaped(f"{words[:MAX_TITLE]}: {refusal.reason}"))
        return line[0]


@dataclass
class _Held:
    encounters: list[str] = field(default_factory=list)
    hoards: list[HoardRow] = field(default_factory=list)
    traps: list[TrapRow] = field(default_factory=list)


def _fitting(title: str, text: str) -> str:
    if len(text := text.strip()) > MAX_TEXT:
        raise Refused(_TOO_LONG.format(title=title, limit=MAX_TEXT))
    return text

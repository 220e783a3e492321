"""The reference's chapters, one file each in `rules/tables/reference/`.

A section has its prose in `en` and `sv`, line for line, with `{names}` for the figures of `values`.
A line may begin with `[=]` for a formula, `[-]` for a list item, `[R]` for our ruling or `[O field]`
for a campaign option. `listing` and `grid` add a table of the engine's, and `terms` are the keys
that lead to the section. Search also reads its `synonyms`.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from reference.articles import Article, ArticleInChapter, Chapter, Passage, PassageKind
from reference.listings import LISTINGS
from reference.values import GRIDS, values
from rules.tables.book import read_table
from rules.text import NO_TEXT, Text

CHAPTER_KEYS = (
    "characters",
    "improvements",
    "tests",
    "life",
    "actions",
    "equipment",
    "combat",
    "magic",
    "fate",
    "heroes",
    "monsters",
    "d20",
)
_KINDS: dict[str, PassageKind] = {"": "text", "=": "formula", "-": "item", "R": "ruling", "O": "option"}
_MARK = re.compile(r"(?:\[(?P<kind>.)(?: (?P<option>\w+))?\] )?")


def _lines(english: str, swedish: str, figures: Mapping[str, object]) -> Iterator[Passage]:
    for en, sv in zip(english.splitlines(), swedish.splitlines(), strict=True):
        mark = _MARK.match(en)
        assert mark
        text = Text(en.removeprefix(mark[0]), sv.removeprefix(mark[0])).format(**figures)
        yield Passage(_KINDS[mark["kind"] or ""], text, mark["option"] or "")


def _section(key: str, row: Mapping[str, Any], figures: Mapping[str, object]) -> Article:
    return Article(
        key,
        Text(**row["name"]),
        tuple(_lines(row["en"], row["sv"], figures)),
        grid=GRIDS[row["grid"]]() if "grid" in row else (),
        entries=tuple(LISTINGS[row["listing"]]()) if "listing" in row else (),
        terms=tuple(row.get("terms", ())),
        synonyms=Text(**row["synonyms"]) if "synonyms" in row else NO_TEXT,
    )


@cache
def chapters() -> dict[str, Chapter]:
    figures = values()
    found = {}
    for key in CHAPTER_KEYS:
        table = read_table(f"reference/{key}")
        sections = tuple(_section(name, row, figures) for name, row in table["sections"].items())
        found[key] = Chapter(key, Text(**table["name"]), Text(**table["summary"]), table["icon"], sections)
    return found


@cache
def places() -> list[ArticleInChapter]:
    """Every section and entry, in reading order."""
    return [
        ArticleInChapter(chapter, article)
        for chapter in chapters().values()
        for section in chapter.sections
        for article in (section, *section.entries)
    ]


@cache
def _by_term() -> dict[str, ArticleInChapter]:
    return {term: place for place in places() for term in (place.article.key, *place.article.terms)}


def look_up(term: str) -> ArticleInChapter | None:
    """A member with no article of its own, such as a house weapon, leads to its family."""
    return _by_term().get(term) or _by_term().get(term.partition(".")[0])

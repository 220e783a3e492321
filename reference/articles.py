"""What the reference is made of."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.text import NO_TEXT, Text

PassageKind = Literal["text", "formula", "item", "ruling", "option"]


class Passage(NamedTuple):
    kind: PassageKind
    text: Text
    option: str = ""
    """The field of `Options` that the line is about."""


class Fact(NamedTuple):
    label: Text
    value: Text


Grid = tuple[tuple[Text, ...], ...]
"""A small table. Its first row and column are headings."""


@dataclass(frozen=True)
class Article:
    """Whatever can be linked to and found: a section, or an entry in one."""

    key: str
    name: Text
    lines: tuple[Passage, ...] = ()
    price: Text = NO_TEXT
    tags: tuple[Text, ...] = ()
    facts: tuple[Fact, ...] = ()
    grid: Grid = ()
    entries: tuple["Article", ...] = ()
    terms: tuple[str, ...] = ()
    """Other keys that lead here."""
    synonyms: Text = NO_TEXT
    """What people search for in place of its name."""

    @property
    def anchor(self) -> str:
        return self.key.replace(".", "-")

    @property
    def texts(self) -> list[Text]:
        facts = (text for fact in self.facts for text in fact)
        return [self.name, self.synonyms, *self.tags, *facts, *(line.text for line in self.lines)]


@dataclass(frozen=True)
class Chapter:
    key: str
    name: Text
    summary: Text
    icon: str
    sections: tuple[Article, ...]


class ArticleInChapter(NamedTuple):
    chapter: Chapter
    article: Article

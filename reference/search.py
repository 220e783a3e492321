"""Finding articles by their words in either language."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from common.inflection import stem_of
from reference.articles import ArticleInChapter, Passage
from reference.chapters import places
from rules.text import Text

MAX_QUERY = 100


class Hit(NamedTuple):
    place: ArticleInChapter
    lines: list[Passage]
    """Those worth showing."""


def _words(text: str) -> list[str]:
    """Without case or accents, so that a keyboard with no Å, Ä or Ö finds everything too."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"\w+", "".join(letter for letter in letters if not unicodedata.combining(letter)))


@cache
def _searchable(*texts: Text) -> str:
    words = (word for text in texts for word in _words(f"{text.en} {text.sv}"))
    return f" {' '.join(words)} "


def _has(word: str, searchable: str) -> bool:
    # Swedish joins its words, so "svärd" must find "långsvärd". But "EP" must not find "rep".
    return (word if len(word) > 3 else f" {word}") in searchable


def _rank(words: list[str], place: ArticleInChapter) -> int:
    name = place.article.name
    title = _searchable(name, place.article.synonyms)
    tests = (
        words in (_words(name.en), _words(name.sv)),
        words == [stem_of(word) for word in _words(name.sv)],
        all(f" {word} " in title for word in words),
        all(f" {word}" in title for word in words),
        all(_has(word, title) for word in words),
        any(_has(word, title) for word in words),
        True,
    )
    return tests.index(True)


def _hit(words: list[str], place: ArticleInChapter) -> Hit:
    lines = list(place.article.lines)
    if all(_has(word, _searchable(place.article.name, place.article.synonyms)) for word in words):
        return Hit(place, lines)
    matching = [line for line in lines if any(_has(word, _searchable(line.text)) for word in words)]
    return Hit(place, matching or lines[:1])


def search(query: str) -> list[Hit]:
    """The articles that have every word, those named by them first.

    The words' stems serve instead, if those come nearer to a name.
    """
    words = _words(query)
    forms = words, [stem_of(word) for word in words], [word.removesuffix("ing") for word in words]
    found = [(_rank(each, hits[0].place), hits) for each in forms if (hits := _search(each))]
    return min(found, key=lambda each: each[0])[1] if found else []


def _search(words: list[str]) -> list[Hit]:
    found = [
        place
        for place in places()
        if words and all(_has(word, _searchable(*place.article.texts)) for word in words)
    ]
    return [_hit(words, place) for place in sorted(found, key=lambda place: _rank(words, place))]

"""From what someone types to PostgreSQL's full-text query."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import BooleanField, F, Func, Q

from accounts.models import SWEDISH
from campaign.fulltext import Words, words_sql
from common.inflection import ENDINGS, SHORTEST_STEM, stem_of

WORD = re.compile(r"[^\W_]+")
_LETTER = "[a-zà-öø-ÿ]"
# PostgreSQL's Swedish stemmer keeps the endings of "tornet" and "häxan", so such forms are spelt out.
_DECLENSIONS = (
    (("an", "ans", "or", "ors", "orna", "ornas"), ("a", "an")),
    (("et", "ets"), ("",)),
    (("en", "ens"), ("et",)),
)


@dataclass(frozen=True)
class Query:
    """Every word must be found: in some form, as the beginning of a word, or as the end of a compound."""

    words: tuple[str, ...]

    @classmethod
    def of(cls, typed: str) -> "Query":
        return cls(tuple(dict.fromkeys(WORD.findall(unicodedata.normalize("NFC", typed).lower()))))

    def matches(self, *columns: Any, stored: str = "words") -> Q:
        """For `filter`. `stored` is the column that `campaign.fulltext.stored_words` makes of the others."""
        return Q(*(_Finds(word, F(stored), *columns) for word in self.words))

    def found_in(self, *columns: Any) -> Q:
        """The same without stored words, which is slow unless the rows are few or short."""
        return Q(*(_Finds(word, Words(*columns), *columns) for word in self.words))

    def among(self, texts: Sequence[str], *, any_word: bool = False) -> list[int]:
        """The positions of the texts that match, for what is not in a table."""
        if not texts:
            return []
        conditions = [_condition(word, "words", [], "body", []) for word in self.words]
        where = (" OR " if any_word else " AND ").join(sql for sql, _params in conditions)
        with connection.cursor() as cursor:
            cursor.execute(
                f"WITH texts AS MATERIALIZED (SELECT place, body, {words_sql('body')} AS words "
                "FROM unnest(%s::text[]) WITH ORDINALITY AS texts(body, place)) "
                f"SELECT place - 1 FROM texts WHERE {where} ORDER BY place",
                [list(texts), *(param for _sql, params in conditions for param in params)],
            )
            return [place for (place,) in cursor.fetchall()]


class _Finds(Func):
    """Whether a word is in a row, given the row's words and the columns that they come from."""

    output_field = BooleanField()

    def __init__(self, word: str, *expressions: Any) -> None:
        super().__init__(*expressions)
        self.word = word

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **options: Any) -> tuple[str, list[Any]]:
        (words, words_params), *columns = (compiler.compile(each) for each in self.get_source_expressions())
        text = f"concat_ws(' ', {', '.join(sql for sql, _params in columns)})"
        return _condition(
            self.word, words, words_params, text, [param for _sql, params in columns for param in params]
        )


def _condition(
    word: str, words: str, words_params: Sequence[Any], text: str, text_params: Sequence[Any]
) -> tuple[str, list[Any]]:
    forms = [("simple", word if len(word) == 1 else f"{word}:*"), ("english", word)]
    forms += [("swedish", form) for form in _swedish_forms(word)]
    query = " || ".join(f"to_tsquery('{language}', %s)" for language, _form in forms)
    sql, params = f"{words} @@ ({query})", [*words_params, *(form for _language, form in forms)]
    if len(word) < SHORTEST_STEM or not word.isalpha():
        return f"({sql})", params
    # No index knows the ends of words. LIKE is quick, and leaves few rows for the pattern.
    stem = stem_of(word)
    spellings = {
        unicodedata.normalize(form, each) for form in ("NFC", "NFD") for each in (stem, stem.upper())
    }
    ends = f"""{text} LIKE ANY(%s) AND lower(normalize({text}) COLLATE "{SWEDISH}") COLLATE "C" ~ %s"""
    # A syllable must come first, so that "orm" finds "lindorm" but not "storm".
    pattern = f"[aeiouyåäöé]{_LETTER}*{stem}({'|'.join(ENDINGS)})?s?(?!{_LETTER})"
    likes = sorted(f"%{each}%" for each in spellings)
    return f"({sql} OR ({ends}))", [*params, *text_params, likes, *text_params, pattern]


def _swedish_forms(word: str) -> list[str]:
    return [word] + [
        stem + other
        for endings, others in _DECLENSIONS
        for ending in endings
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= SHORTEST_STEM
        for other in others
    ]

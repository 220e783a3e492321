"""From what someone types to PostgreSQL's full-text query."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import connection
from django.db.models import BooleanField, F, Func
from django.db.models.expressions import RawSQL

from campaign.fulltext import Words, words_sql

WORD = re.compile(r"[^\W_]+")
_SHORTEST_STEM = 3
# PostgreSQL's Swedish stemmer keeps the endings of "tornet" and "häxan", so such forms are spelt out.
_DECLENSIONS = (
    (("an", "ans", "or", "ors", "orna", "ornas"), ("a", "an")),
    (("et", "ets"), ("",)),
    (("en", "ens"), ("et",)),
)


@dataclass(frozen=True)
class Query:
    """Every word must be found: in some form, or as the beginning of a longer word."""

    words: tuple[str, ...]

    @classmethod
    def of(cls, typed: str) -> "Query":
        return cls(tuple(dict.fromkeys(WORD.findall(unicodedata.normalize("NFC", typed).lower()))))

    def matches(self, stored_words: str = "words") -> Func:
        """A condition for `filter`, on a column made by `campaign.fulltext.stored_words`."""
        return self._condition(F(stored_words))

    def found_in(self, *columns: str) -> Func:
        """The same for plain text columns, which is slow unless the rows are few or short."""
        return self._condition(Words(*columns))

    def _condition(self, words: F | Words) -> Func:
        query = RawSQL(*self._sql("&&"))
        return Func(words, query, function="", arg_joiner=" @@ ", output_field=BooleanField())

    def among(self, texts: Sequence[str], *, any_word: bool = False) -> list[int]:
        """The positions of the texts that match, for what is not in a table."""
        query, params = self._sql("||" if any_word else "&&")
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT place - 1 FROM unnest(%s::text[]) WITH ORDINALITY AS texts(body, place) "
                f"WHERE {words_sql('body')} @@ ({query}) ORDER BY place",
                [list(texts), *params],
            )
            return [place for (place,) in cursor.fetchall()]

    def _sql(self, joiner: str) -> tuple[str, list[str]]:
        groups, params = [], []
        for word in self.words:
            forms = [("simple", word if len(word) == 1 else f"{word}:*"), ("english", word)]
            forms += [("swedish", form) for form in _swedish_forms(word)]
            groups.append(" || ".join(f"to_tsquery('{language}', %s)" for language, _form in forms))
            params += [form for _language, form in forms]
        return f" {joiner} ".join(f"({group})" for group in groups), params


def _swedish_forms(word: str) -> list[str]:
    return [word] + [
        stem + other
        for endings, others in _DECLENSIONS
        for ending in endings
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= _SHORTEST_STEM
        for other in others
    ]

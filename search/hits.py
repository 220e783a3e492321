from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import TypeVar

from django.db.models import QuerySet

from campaign.models import Member
from journal.models import Page
from journal.sight import LinkVisibility
from rules.text import Text
from search.query import Query
from sessions.models import GameSession

Row = TypeVar("Row", Page, GameSession)


@dataclass(frozen=True)
class Hit:
    title: str
    url: str
    texts: tuple[str, ...] = ()
    """The excerpt comes from the first of these that has any of the words."""
    note: str = ""
    when: datetime | None = None
    is_markdown: bool = False


Source = Callable[[Member, Query, slice], list[Hit]]
"""Gives a slice of the hits among what the member may see."""


def both_languages(text: Text) -> tuple[str, ...]:
    """The reader's own first."""
    return tuple(dict.fromkeys((str(text), text.sv, text.en)))


def as_seen(
    rows: QuerySet[Row], field: str, sight: LinkVisibility, query: Query, wanted: slice
) -> list[tuple[Row, str]]:
    """Each with its text as the viewer may have it.

    The database has matched the whole text, so one with hidden parts must match again without them.
    """

    def still_found() -> Iterator[tuple[Row, str]]:
        start, count = 0, wanted.stop
        while batch := [(row, sight.text(getattr(row, field))) for row in rows[start : start + count]]:
            cut = [(row, text) for row, text in batch if text != getattr(row, field)]
            kept = {cut[place][0] for place in query.among([f"{row.title} {text}" for row, text in cut])}
            yield from ((row, text) for row, text in batch if row in kept or text == getattr(row, field))
            if len(batch) < count:
                return
            start, count = start + count, count * 4

    return list(islice(still_found(), wanted.start, wanted.stop))


def matching(query: Query, hits: list[Hit]) -> list[Hit]:
    """For what is not searched in a table. Those with the words in their title first."""
    by_title = query.among([hit.title for hit in hits])
    by_text = query.among([" ".join((hit.title, *hit.texts)) for hit in hits])
    return [hits[place] for place in dict.fromkeys(by_title + by_text)]

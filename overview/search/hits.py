from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from campaign.models import Member
from overview.search.query import Query
from rules.text import Text


@dataclass(frozen=True)
class Hit:
    title: str
    url: str
    texts: tuple[str, ...] = ()
    """The excerpt comes from the first of these that has any of the words."""
    note: str = ""
    when: datetime | None = None


Source = Callable[[Member, Query, slice], list[Hit]]
"""Gives a slice of the hits among what the member may see."""


def both_languages(text: Text) -> tuple[str, ...]:
    """The reader's own first."""
    return tuple(dict.fromkeys((str(text), text.sv, text.en)))

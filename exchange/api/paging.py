"""Lists come a page at a time. A cursor names a place, so a list that changes repeats nothing."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from ninja import Schema
from pydantic import Field

from exchange.api.errors import Invalid
from exchange.api.fields import Shown
from rules.text import Text

Item = TypeVar("Item")
Row = TypeVar("Row")
Stored = TypeVar("Stored", bound=Model)


class Page(Shown, Generic[Item]):
    items: list[Item]
    next_cursor: str | None = Field(description="Send it as `cursor` for the next page. Null on the last.")

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}Page"


class Paging(Schema):
    cursor: str = Field("", max_length=200, description="The `next_cursor` of the page before.")
    limit: int = Field(25, ge=1, le=100)

    def position(self) -> int | None:
        if not self.cursor:
            return None
        if not (self.cursor.isascii() and self.cursor.isdecimal() and len(self.cursor) < 19):
            raise Invalid([("cursor", Text("is not from this list.", "kommer inte från den här listan."))])
        return int(self.cursor)

    def of(self, rows: Iterable[Row], cursor: Callable[[Row], object], show: Callable[[Row], Item]) -> Any:
        """`rows` begin after the cursor."""
        found = list(islice(rows, self.limit + 1))
        more = str(cursor(found[-2])) if len(found) > self.limit else None
        return {"items": [show(row) for row in found[: self.limit]], "next_cursor": more}

    def of_rows(self, rows: QuerySet[Stored], show: Callable[[Stored], Item], *, newest: bool = False) -> Any:
        if (position := self.position()) is not None:
            rows = rows.filter(pk__lt=position) if newest else rows.filter(pk__gt=position)
        return self.of(rows.order_by("-pk" if newest else "pk")[: self.limit + 1], lambda row: row.pk, show)

    def of_keyed(self, rows: Mapping[str, Row], show: Callable[[Row], Item]) -> Any:
        return self.of((key for key in sorted(rows) if key > self.cursor), str, lambda key: show(rows[key]))

"""Rows that are fetched with their owner, as one JSON text."""

import json
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached
from django.db import DEFAULT_DB_ALIAS
from django.db.models import (
    BooleanField,
    CharField,
    Func,
    IntegerField,
    JSONField,
    Model,
    QuerySet,
    TextField,
)
from django.db.models.expressions import RawSQL

from common.statements import written_out

Given = ParamSpec("Given")
Made = TypeVar("Made")
Saved = TypeVar("Saved", bound=Model)
_SAME_IN_JSON = (BooleanField, CharField, IntegerField, JSONField, TextField)


class RowsOf(Func):
    """As one JSON text for `rows_in`, those of `rows` whose lookup `link` leads to the annotated row."""

    template = (
        "(SELECT COALESCE(json_agg(part ORDER BY part.id)::text, '[]')"
        " FROM (SELECT %(expressions)s AS id) AS whose, LATERAL (%(rows)s) AS part)"
    )
    output_field = TextField()

    def __init__(self, rows: QuerySet[Any], link: str, to: str = "pk") -> None:
        own = rows.filter(**{link: RawSQL("whose.id", [])}).order_by()
        super().__init__(to, rows=written_out(*own.query.sql_with_params()))


def rows_in(model: type[Saved], text: str) -> list[Saved]:
    converted = _not_same_in_json(model)
    rows = json.loads(text)
    for row in rows if converted else ():
        row.update({field.attname: field.to_python(row[field.attname]) for field in converted})
    return [model.from_db(DEFAULT_DB_ALIAS, row, list(row.values())) for row in rows]


@cache
def _not_same_in_json(model: type[Model]) -> list[Any]:
    """Such as a time, which JSON carries as text."""
    fields = model._meta.concrete_fields
    return [each for each in fields if not isinstance(getattr(each, "target_field", each), _SAME_IN_JSON)]


def by_content(most: int) -> Callable[[Callable[Given, Made]], Callable[Given, Made]]:
    """Remembers what is made of `RowsOf` texts, without keeping the texts. It can never be stale."""

    def digest(*given: object) -> bytes:
        return blake2b("\0".join(map(str, given)).encode(), digest_size=16).digest()

    return cached(LRUCache(most), key=digest, lock=Lock())

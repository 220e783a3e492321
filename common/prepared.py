"""Queries that are written once, for the paths that every tap takes. Internal.

Django takes longer to build a query than PostgreSQL takes to answer it, and PostgreSQL longer to plan it.
This module alone leans on Django's compiler; tests/common/test_prepared.py holds it to the ORM's answers.
"""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from hashlib import blake2b
from threading import Lock
from typing import Any, Generic, ParamSpec, TypeVar

import psycopg
from cachetools import LRUCache, cached
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BigIntegerField, BooleanField, Expression, Func, Model, QuerySet, TextField
from django.db.models.expressions import RawSQL
from django.db.models.query import ModelIterable, get_related_populators  # type: ignore[attr-defined]
from django.http import Http404
from psycopg.types.numeric import Int8

Given = ParamSpec("Given")
Row = TypeVar("Row")
Saved = TypeVar("Saved", bound=Model)
Argument = Any
"""Stands in a lookup for a value that is given when the query is run."""

_BIGINT = range(-(2**63), 2**63)


class _Placeholder(Expression):
    def __init__(self, number: int) -> None:
        super().__init__(BigIntegerField())
        self.number = number

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return f"${self.number}", []


def among(field: str, argument: Argument, kind: str = "bigint") -> Func:
    """A condition: the field is in the list that is given as the argument."""
    template = f"%(expressions)s = ANY(${argument.number}::{kind}[])"
    return Func(field, template=template, output_field=BooleanField())


def keep_plans(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    """Left to choose, PostgreSQL plans the largest queries anew each time, and may even compile them.

    A kept plan is made for the average campaign, so write each query to have one cheap way for the largest.
    """
    connection.connection.execute(
        "SET plan_cache_mode = force_generic_plan; SET jit = off; SET random_page_cost = 1.1"
    )


def run(sql: str, *arguments: Any) -> list[tuple[Any, ...]]:
    """SQL with $1, $2 …, planned once for each connection."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as wrapper:
        # Django's own cursor binds on the client, and so cannot prepare.
        driver = connection.connection
        cursor = wrapper.cursor = psycopg.RawCursor(driver)
        driver.prepare_threshold = 0
        try:
            wrapper.execute(sql.lstrip(), [Int8(each) if type(each) is int else each for each in arguments])
        finally:
            driver.prepare_threshold = None
        return cursor.fetchall()


class RowsOf(Func):
    """As one JSON text for `rows_in`, those of `rows` whose lookup `link` leads to the annotated row."""

    template = (
        "(SELECT COALESCE(json_agg(part ORDER BY part.id)::text, '[]')"
        " FROM (SELECT %(expressions)s AS id) AS whose, LATERAL (%(rows)s) AS part)"
    )
    output_field = TextField()

    def __init__(self, rows: QuerySet[Any], link: str, to: str = "pk") -> None:
        super().__init__(to, rows=_compiled(rows.filter(**{link: RawSQL("whose.id", [])}).order_by())[0])


def rows_in(model: type[Saved], text: str) -> list[Saved]:
    """For a model whose fields JSON can carry."""
    return [model.from_db(DEFAULT_DB_ALIAS, row, list(row.values())) for row in json.loads(text)]


def by_content(most: int) -> Callable[[Callable[Given, Row]], Callable[Given, Row]]:
    """Remembers what is made of `RowsOf` texts, without keeping the texts. It can never be stale."""

    def digest(*given: object) -> bytes:
        return blake2b("\0".join(map(str, given)).encode(), digest_size=16).digest()

    return cached(LRUCache(most), key=digest, lock=Lock())


def _compiled(queryset: QuerySet[Any, Any]) -> tuple[str, Any]:
    """With its constants written out, so that the planner can match them to partial indexes."""
    compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
    return compiler.connection.ops.compose_sql(*compiler.as_sql()), compiler


class _Plan:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.sql, compiler = _compiled(queryset)
        columns = [column for column, *_ in compiler.select[: compiler.col_count]]
        self._converters = list(compiler.get_converters(columns).items())
        self._gives_models = queryset._iterable_class is ModelIterable
        if self._gives_models:
            own = compiler.klass_info["select_fields"]
            self._model, self._own = queryset.model, slice(own[0], own[-1] + 1)
            self._names = [column.target.attname for column in columns[self._own]]
            self._related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)
            self._annotations = list(compiler.annotation_col_map.items())

    def read(self, found: tuple[Any, ...]) -> Any:
        row = list(found)
        for place, (converters, column) in self._converters:
            for convert in converters:
                row[place] = convert(row[place], column, None)
        if not self._gives_models:
            return tuple(row)
        instance = self._model.from_db(DEFAULT_DB_ALIAS, self._names, row[self._own])
        for related in self._related:
            related.populate(row, instance)
        for name, place in self._annotations:
            setattr(instance, name, row[place])
        return instance


class Prepared(Generic[Row]):
    """Decorates a function that makes a queryset, of models or `values_list` tuples and without prefetches.

    Positional parameters are `Argument`s. Keyword parameters shape the query, so they must have few values.
    """

    def __init__(self, make: Callable[..., QuerySet[Any, Row]]) -> None:
        self.make = make
        self._plans: dict[Hashable, _Plan] = {}

    def __call__(self, *arguments: object, **shape: Hashable) -> list[Row]:
        if any(type(each) is int and each not in _BIGINT for each in arguments):
            return []
        plan = self._plan(len(arguments), shape)
        return [plan.read(row) for row in run(plan.sql, *arguments)]

    def changed(self, known: Iterable[int], *arguments: object) -> list[tuple[int, Row]]:
        """Each row with a stamp of its content, but for those whose stamps are `known`."""
        plan = self._plan(len(arguments), {})
        stamped = (
            f"SELECT found.*, hashtextextended(found::text, 0) AS stamp FROM ({plan.sql} OFFSET 0) AS found"
        )
        sql = f"SELECT * FROM ({stamped}) AS stamped WHERE stamp <> ALL(${len(arguments) + 1}::bigint[])"
        return [(row[-1], plan.read(row[:-1])) for row in run(sql, *arguments, list(known))]

    def _plan(self, argument_count: int, shape: dict[str, Hashable]) -> _Plan:
        key = tuple(shape.items())
        if not (plan := self._plans.get(key)):
            placeholders = map(_Placeholder, range(1, argument_count + 1))
            plan = self._plans[key] = _Plan(self.make(*placeholders, **shape))
        return plan

    def first(self, *arguments: object, **shape: Hashable) -> Row | None:
        return next(iter(self(*arguments, **shape)), None)

    def get_or_404(self, *arguments: object, **shape: Hashable) -> Row:
        if (found := self.first(*arguments, **shape)) is None:
            raise Http404
        return found


def insert(rows: Iterable[Saved]) -> list[Saved]:
    """As `bulk_create`, for one model whose fields JSON can carry."""
    rows = list(rows)
    if rows:
        sql, fields = _insertion(type(rows[0]))
        values = [{field.column: field.pre_save(row, True) for field in fields} for row in rows]
        for row, (pk,) in zip(rows, run(sql, json.dumps(values, default=str)), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS
    return rows


def update(row: Model, *columns: str) -> None:
    """As `save(update_fields=…)`, for fields that JSON can carry."""
    table = row._meta.get_field(columns[0]).model._meta.db_table
    listed = ", ".join(f'"{column}"' for column in columns)
    source = f"SELECT {listed} FROM json_populate_record(NULL::{table}, $2)"
    values = json.dumps({column: getattr(row, column) for column in columns}, default=str)
    [_found] = run(f"UPDATE {table} SET ({listed}) = ({source}) WHERE id = $1 RETURNING id", row.pk, values)


@cache
def _insertion(model: type[Model]) -> tuple[str, Sequence[Any]]:
    fields = [each for each in model._meta.concrete_fields if not (each.primary_key or each.generated)]
    table, columns = model._meta.db_table, ", ".join(f'"{field.column}"' for field in fields)
    source = f"SELECT {columns} FROM json_populate_recordset(NULL::{table}, $1)"
    return f"INSERT INTO {table} ({columns}) {source} RETURNING id", fields

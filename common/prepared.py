"""Queries that are written once. Only the `loaders` of the table and the sheet may use them.

Django takes longer to build a query than PostgreSQL takes to answer it, and PostgreSQL longer to plan it.
This module alone leans on Django's compiler; tests/common/test_prepared.py holds it to the ORM's answers.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import BigIntegerField, BooleanField, Expression, Func, QuerySet
from django.db.models.query import ModelIterable, get_related_populators  # type: ignore[attr-defined]
from django.http import Http404

from common.statements import run, written_out

Row = TypeVar("Row")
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


class _Plan:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql = written_out(*compiler.as_sql())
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

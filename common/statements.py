"""Statements that PostgreSQL plans once for each connection, for the writes that every tap makes."""

import json
from collections.abc import Iterable, Sequence
from datetime import date, time
from functools import cache
from typing import Any, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from psycopg.types.numeric import Int8

Saved = TypeVar("Saved", bound=Model)


def keep_plans(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    """Left to choose, PostgreSQL plans the largest queries anew each time, and may even compile them.

    A kept plan is made for the average campaign, so write each query to have one cheap way for the largest.
    """
    connection.kept_cursors = {}  # type: ignore[attr-defined]
    connection.connection.execute(
        "SET plan_cache_mode = force_generic_plan; SET jit = off; SET random_page_cost = 1.1"
    )


def written_out(sql: str, constants: Sequence[object]) -> str:
    """With its constants in place, so that the planner can match them to partial indexes."""
    for constant in constants:
        if isinstance(constant, date | time):
            raise TypeError(f"{constant} would stand still in a kept query. Use Now() or an argument.")
    return connections[DEFAULT_DB_ALIAS].ops.compose_sql(sql, constants)  # type: ignore[attr-defined,no-any-return]


def run(sql: str, *arguments: Any) -> list[tuple[Any, ...]]:
    """SQL with $1, $2 …, planned once for each connection."""
    connection = connections[DEFAULT_DB_ALIAS]
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    driver = connection.connection
    sql, cursor = _cursor_for(connection, sql)
    wrapped = (
        connection.make_debug_cursor(cursor) if connection.queries_logged else connection.make_cursor(cursor)
    )
    driver.prepare_threshold = 0
    try:
        wrapped.execute(sql, [Int8(each) if type(each) is int else each for each in arguments])
    finally:
        driver.prepare_threshold = None
    return cursor.fetchall()  # type: ignore[no-any-return]


def _cursor_for(connection: Any, sql: str) -> tuple[str, Any]:
    """A cursor that is given the very same text again need not work out its types again."""
    kept = connection.kept_cursors
    if sql not in kept:
        # Django's own cursor binds on the client, and so cannot prepare.
        kept[sql] = sql.lstrip(), psycopg.RawCursor(connection.connection)
    return kept[sql]  # type: ignore[no-any-return]


def insert(rows: Iterable[Saved]) -> list[Saved]:
    """As `bulk_create`, for one model whose fields JSON can carry. It may inherit a table."""
    rows = list(rows)
    if rows:
        models: list[type[Model]] = [*rows[0]._meta.parents, type(rows[0])]
        for model in models:
            _insert(model, rows)
    return rows


def _insert(model: type[Model], rows: Sequence[Model]) -> None:
    sql, fields = _insertion(model)
    values = [{field.column: field.pre_save(row, True) for field in fields} for row in rows]
    for row, (pk,) in zip(rows, run(sql, json.dumps(values, default=str)), strict=True):
        setattr(row, model._meta.pk.attname, pk)
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update(row: Model, *columns: str) -> None:
    """As `save(update_fields=…)`, for fields that JSON can carry."""
    table = row._meta.get_field(columns[0]).model._meta.db_table
    listed = ", ".join(f'"{column}"' for column in columns)
    source = f"SELECT {listed} FROM json_populate_record(NULL::{table}, $2)"
    values = json.dumps({column: getattr(row, column) for column in columns}, default=str)
    [_found] = run(f"UPDATE {table} SET ({listed}) = ({source}) WHERE id = $1 RETURNING id", row.pk, values)


def update_all(rows: Sequence[Model], *columns: str) -> None:
    """As `update`, in one statement."""
    if rows:
        table = rows[0]._meta.get_field(columns[0]).model._meta.db_table
        changes = ", ".join(f'"{column}" = new."{column}"' for column in columns)
        source = f"SELECT * FROM json_populate_recordset(NULL::{table}, $2)"
        values = [{"id": row.pk} | {column: getattr(row, column) for column in columns} for row in rows]
        # The ids are also given apart, so that the kept plan finds the rows by their index.
        where = "old.id = ANY($1::bigint[]) AND old.id = new.id"
        sql = f"UPDATE {table} AS old SET {changes} FROM ({source}) AS new WHERE {where} RETURNING old.id"
        run(sql, [row.pk for row in rows], json.dumps(values, default=str))


@cache
def _insertion(model: type[Model]) -> tuple[str, Sequence[Any]]:
    own = model._meta.local_concrete_fields
    fields = [each for each in own if not (each is model._meta.auto_field or each.generated)]
    table, columns = model._meta.db_table, ", ".join(f'"{field.column}"' for field in fields)
    source = f"SELECT {columns} FROM json_populate_recordset(NULL::{table}, $1)"
    return f"INSERT INTO {table} ({columns}) {source} RETURNING {model._meta.pk.column}", fields

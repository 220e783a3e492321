"""Repeating rows in SQL. Playing 5,000 evenings through the actions would take hours."""

from collections.abc import Mapping
from functools import cache

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Field, IntegerField, Model

from campaign.models import LogEntry

Marks = dict[type[Model], int]


@cache
def _models() -> list[type[Model]]:
    """Those whose rows are numbered, by themselves or by a parent."""
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if isinstance(_numbering(model)._meta.pk, IntegerField) and not model._meta.proxy
    ]


def _numbering(model: type[Model]) -> type[Model]:
    parent = model._meta.pk.related_model
    return _numbering(parent) if isinstance(parent, type) else model


def mark() -> Marks:
    """The last id of each table. In a database of one's own, two marks enclose what was done between them."""
    with connection.cursor() as cursor:
        marks = {}
        for model in _models():
            cursor.execute(f"SELECT COALESCE(MAX({model._meta.pk.column}), 0) FROM {model._meta.db_table}")
            marks[model] = cursor.fetchone()[0]
    return marks


def repeat(start: Marks, end: Marks, times: int, anew: Mapping[str, str]) -> None:
    """Add the rows between two marks `times` more, with the references among them following.

    `anew` has SQL for each "table.column" that may not be copied. In it, `copy` counts from 1.
    """
    now = mark()

    def moved(column: str, target: type[Model]) -> str:
        first, last = start[target], end[target]
        return f"{column} + ({column} > {first})::int * ({now[target] - last} + copy * {last - first})"

    def value(model: type[Model], field: "Field[object, object]") -> str:
        column = f'"{field.column}"'
        target = LogEntry if field.name == "checkpoint_before" else field.related_model
        target = model if field.primary_key else target
        copied = moved(column, _numbering(target)) if isinstance(target, type) else column
        return anew.get(f"{model._meta.db_table}.{field.column}", copied)

    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # Skips checking each reference.
        for model in _models():
            numbered, table, key = _numbering(model), model._meta.db_table, model._meta.pk.column
            if start[numbered] == end[numbered]:
                continue
            fields = [field for field in model._meta.local_fields if not field.generated]
            columns = ", ".join(f'"{field.column}"' for field in fields)
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {', '.join(value(model, each) for each in fields)}"
                f" FROM generate_series(1, {times}) AS copy, {table}"
                f" WHERE {key} > {start[numbered]} AND {key} <= {end[numbered]} ORDER BY copy, {key}"
            )
            if model is numbered:
                cursor.execute(
                    f"SELECT setval(pg_get_serial_sequence('{table}', '{key}'), MAX({key})) FROM {table}"
                )

"""Databases beside the tests' own, on their built-in server, that commands in this process can be run on."""

import contextlib
import io
import secrets
from urllib.parse import quote

import psycopg
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, connections
from django.db.utils import ConnectionHandler

from dunkel.database.cluster import cluster_in
from dunkel.database.state import tables

_DATA_DIR = settings.DATA_DIR


def administer(statement):
    with psycopg.connect(dbname="postgres", autocommit=True, **cluster_in(_DATA_DIR).join()) as server:
        server.execute(statement)


@contextlib.contextmanager
def new_database(template="template1", owner="dunkel"):
    name = f"test_{secrets.token_hex(6)}"
    administer(f"CREATE DATABASE {name} TEMPLATE {template} OWNER {owner}")
    try:
        yield name
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


def built_in(name):
    return {"ENGINE": "dunkel.database", "NAME": name, "DATA_DIR": _DATA_DIR}


def url_of(name):
    return f"postgres://dunkel@{quote(cluster_in(_DATA_DIR).join()['host'], safe='')}/{name}"


def hosted(name, user, password):
    address = {key.upper(): value for key, value in cluster_in(_DATA_DIR).join().items()}
    login = {"NAME": name, "USER": user, "PASSWORD": password}
    return {"ENGINE": "django.db.backends.postgresql"} | address | login


@contextlib.contextmanager
def using(database):
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": database})["default"]
    ContentType.objects.clear_cache()
    try:
        yield
    finally:
        connection.close()
        connections["default"] = usual
        ContentType.objects.clear_cache()


def command(*arguments):
    printed = io.StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def contents():
    """Every row, counter, index and constraint."""
    rows = " UNION ALL ".join(f"SELECT '{table}', t::text FROM {table} t" for table in tables())
    return {
        "rows": sorted(sql(rows)) if rows else [],
        "counters": sql("SELECT sequencename, last_value FROM pg_sequences ORDER BY 1"),
        "indexes": sql("SELECT indexname FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1"),
        "constraints": sql(
            "SELECT conname FROM pg_constraint"
            " WHERE connamespace = 'public'::regnamespace AND contype != 'n' ORDER BY 1"
        ),
    }

"""Reaches the database past Django's own connection: for locks, and for PostgreSQL's client programs."""

import os
import subprocess
from pathlib import Path
from typing import IO, Any

import psycopg
from django.conf import settings
from django.db import connection
from psycopg.conninfo import make_conninfo

from dunkel.database.programs import find_clients
from dunkel.host import SetupError

_ONLY_FOR_PSYCOPG = ("cursor_factory", "context", "prepare_threshold")


def connect() -> psycopg.Connection[Any]:
    return psycopg.connect(**_parameters(), autocommit=True)


def server_major() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('server_version_num')::int / 10000")
        return int(cursor.fetchone()[0])


def clients(major: int, *, or_later: bool = False) -> Path:
    """The folder of pg_dump, pg_restore and psql."""
    data_folder = connection.settings_dict.get("DATA_DIR", settings.DATA_DIR)
    return find_clients(data_folder, major, or_later=or_later).folder


def run_connected(
    program: Path, *arguments: str, stdin: IO[bytes] | None = None, stdout: IO[bytes] | None = None
) -> None:
    parameters = _parameters()
    # Every user of the computer can read a command line, so no secret goes there.
    password = parameters.pop("password", None)
    parameters.pop("sslpassword", None)
    address = f"--dbname={make_conninfo(**parameters)}"
    variables = {"PGPASSWORD": password} if password else {}
    run(program, address, "--no-password", *arguments, stdin=stdin, stdout=stdout, **variables)


def run(
    program: Path,
    *arguments: str,
    stdin: IO[bytes] | None = None,
    stdout: IO[bytes] | None = None,
    **variables: str,
) -> None:
    result = subprocess.run(
        [program, *arguments],
        env=os.environ | {"LC_ALL": "C"} | variables,
        stdin=stdin or subprocess.DEVNULL,
        stdout=stdout or subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="backslashreplace",
    )
    if result.returncode:
        raise SetupError(" ".join(result.stderr.split()) or f"{program.name} was interrupted")


def _parameters() -> dict[str, Any]:
    parameters = connection.get_connection_params()
    return {name: value for name, value in parameters.items() if name not in _ONLY_FOR_PSYCOPG}

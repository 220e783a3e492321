"""Puts a backup in the database's place, wholly or not at all."""

import contextlib
import fcntl
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection

from dunkel.backup.automatic import back_up_before_restoring, migrate_restored
from dunkel.backup.dump import PORTABLE, check_schema
from dunkel.database import state
from dunkel.database.direct import clients, run, run_connected, server_major
from dunkel.database.turns import no_server_running
from dunkel.host import OLDEST_POSTGRESQL, SetupError, make_data_folder

_MAGIC = b"PGDMP"
# The two bytes after the magic, and the first PostgreSQL that reads that version of the format.
_FIRST_READER = {bytes([1, 15]): 16, bytes([1, 16]): 17}
# pg_restore 17 and later open with this, which older servers refuse.
_NEWER_SETTING = b"SET transaction_timeout = 0;"
# Any of these may have been ended since the backup, which cannot know.
_END_ACCESS = (
    "DELETE FROM public.django_session",
    "UPDATE public.campaign_invitation SET revoked = true",
    "DELETE FROM public.exchange_keptreply",
    "DELETE FROM public.exchange_apitoken",
    "DELETE FROM public.game_sessions_calendarfeed",
    "DELETE FROM public.campaign_tv",
)


@dataclass(frozen=True)
class Restored:
    replaced: Path | None
    """The backup of what the database held before."""
    migrated: bool


def restore(file: Path, *, replace: bool = False, keep_access: bool = False) -> Restored:
    with _unpacked(file) as (psql, script):
        state.check_database()
        check_schema()
        with no_server_running():
            replaced = _set_aside(replace)
            try:
                load(psql, script, then=() if keep_access else _END_ACCESS)
            except SetupError as error:
                raise SetupError(f"Cannot restore {file}, and nothing has changed: {error}") from error
            try:
                if migrated := state.needs_migrating():
                    migrate_restored()
            except Exception as error:  # A migration may raise anything.
                _put_back(psql, replaced)
                raise SetupError(
                    f"Cannot bring {file} up to date, so nothing is restored: {error}"
                ) from error
            with connection.cursor() as cursor:
                cursor.execute(f"ANALYZE {', '.join(state.tables())}")  # A dump holds no statistics.
    return Restored(replaced, migrated)


def load(psql: Path, script: IO[bytes] | None, then: Sequence[str] = ()) -> None:
    """Drop every table, and run the script and `then` the statements, in one transaction."""
    tables = ", ".join(state.tables())
    run_connected(
        psql,
        "--no-psqlrc",
        "--single-transaction",
        "--set=ON_ERROR_STOP=1",
        "--set=VERBOSITY=terse",  # The details would quote people's rows.
        "--command=SET client_min_messages = error; SET lock_timeout = '10s'",
        *([f"--command=DROP TABLE {tables} CASCADE"] if tables else []),
        "--file=-",
        *(f"--command=DO $$ BEGIN {each}; EXCEPTION WHEN undefined_table THEN END $$" for each in then),
        stdin=script,
    )


def _set_aside(replace: bool) -> Path | None:
    if not state.holds_data():
        return None
    if not replace:
        raise SetupError("The database already holds data. Add --replace to back that up and replace it.")
    try:
        return back_up_before_restoring()
    except SetupError as error:
        raise SetupError(
            f"Nothing is restored, since the present data cannot be backed up. {error}"
        ) from error


def _put_back(psql: Path, replaced: Path | None) -> None:
    connection.close()
    if replaced is None:
        load(psql, None)
        return
    try:
        with _script_of(replaced, psql.with_name("pg_restore")) as script:
            load(psql, script)
    except SetupError as error:
        raise SetupError(f"The restore failed halfway. The earlier data is in {replaced}. {error}") from error


@contextlib.contextmanager
def _unpacked(file: Path) -> Iterator[tuple[Path, IO[bytes]]]:
    """A checked backup as SQL, and a psql that can run it."""
    folder = clients(max(_first_reader(file), server_major()), or_later=True)
    with _script_of(file, folder / "pg_restore", "--data-only", "--table=django_migrations") as rows:
        applied = _migrations_in(rows)
    if "campaign" not in {app for app, _name in applied}:
        raise SetupError(f"{file} is a backup of some other database than Dunkel's.")
    if unknown := state.unknown_migrations(applied):
        raise SetupError(f"{file} is from a newer Dunkel: it has the migration {unknown[0]}. Upgrade first.")
    with _script_of(file, folder / "pg_restore") as script:
        yield folder / "psql", script


def _first_reader(file: Path) -> int:
    try:
        if file.exists() and not file.is_file():
            raise SetupError(f"{file} is not an ordinary file.")
        with file.open("rb") as backup:
            magic, version = backup.read(len(_MAGIC)), backup.read(2)
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from error
    if magic == _MAGIC:
        return _FIRST_READER.get(version, OLDEST_POSTGRESQL)
    advice = " A campaign's archive is imported, not restored." if magic.startswith(b"PK") else ""
    raise SetupError(f"{file} is not a file that `dunkel backup` wrote.{advice}")


@contextlib.contextmanager
def _script_of(file: Path, pg_restore: Path, *selection: str) -> Iterator[IO[bytes]]:
    """Unpacked to the end before any of it runs: psql would commit what came through a pipe that broke."""
    make_data_folder(settings.DATA_DIR)
    with tempfile.TemporaryFile(dir=settings.DATA_DIR, buffering=0) as script:
        try:
            options = selection or ("--clean", "--if-exists")
            run(pg_restore, "--file=-", *PORTABLE, *options, str(file.absolute()), stdout=script)
        except SetupError as error:
            raise SetupError(
                f"Cannot unpack {file}. It may be damaged, or from a newer PostgreSQL than any here: {error}"
            ) from error
        fcntl.fcntl(script, fcntl.F_SETFL, 0)  # Newer versions leave their output in append mode.
        script.seek(0)
        opening = script.read(2000).replace(_NEWER_SETTING, b" " * len(_NEWER_SETTING))
        script.seek(0)
        script.write(opening)
        script.seek(0)
        yield script


def _migrations_in(script: IO[bytes]) -> list[tuple[str, str]]:
    """The rows of a COPY are the lines with tabs: id, app, name and time."""
    rows = [line.split("\t") for line in script.read().decode().splitlines()]
    return [(row[1], row[2]) for row in rows if len(row) == 4]

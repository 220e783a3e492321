"""Writes a backup: one consistent snapshot, for which no player has to wait."""

import os
import tempfile
from pathlib import Path

from django.db import connection

from dunkel.database.direct import clients, run_connected, server_major
from dunkel.database.state import applied_migrations
from dunkel.host import SetupError

# Only what is Dunkel's, so that any owner on any host can restore it.
PORTABLE = ("--schema=public", "--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces")
DRAFT_PREFIX = ".dunkel-draft-"


def back_up(file: Path, *, overwrite: bool = False, even_if_unmigrated: bool = False) -> None:
    taken = SetupError(f"{file} exists. Choose another name, or add --overwrite.")
    try:
        target = Path(os.path.realpath(file))
        if target.exists() and not target.is_file():
            raise SetupError(f"{file} is not an ordinary file. Give the name of a file to write.")
        if target.exists() and not overwrite:
            raise taken
        check_schema()
        if not (even_if_unmigrated or applied_migrations()):
            raise SetupError("The database is empty. Check DUNKEL_DATA_DIR and DATABASE_URL.")
        _write(target, overwrite)
    except FileExistsError as error:
        raise taken from error
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}.") from error


def check_schema() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_schema()")
        (schema,) = cursor.fetchone()
    if schema != "public":
        raise SetupError(f"Backups need Dunkel's tables in the schema public, not in {schema}.")


def _write(target: Path, overwrite: bool) -> None:
    """Under another name until it is whole and on the disk."""
    # The server's own version: an older one refuses, and a newer writes what the server's own cannot read.
    pg_dump = clients(server_major()) / "pg_dump"
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=DRAFT_PREFIX)
    os.close(descriptor)
    draft = Path(name)
    try:
        try:
            run_connected(pg_dump, "--format=custom", *PORTABLE, f"--file={draft}")  # It also syncs the file.
        except SetupError as error:
            raise SetupError(f"The backup failed: {error}") from error
        if not overwrite:
            target.touch(mode=0o600, exist_ok=False)  # It may have appeared meanwhile.
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)

"""What the database is, and what it holds."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from dunkel.database.direct import server_major
from dunkel.host import OLDEST_POSTGRESQL, SetupError

# These have rows on a server that nobody has used.
_BOOKKEEPING = {"django_migrations", "django_content_type", "auth_permission", "django_session"}
# Backups from 1.0 list their migrations.
_DROPPED_APPS = {"axes"}


def check_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('server_encoding'),"
            " EXISTS (SELECT FROM pg_collation WHERE collname = 'sv-x-icu')"
        )
        encoding, sorts_swedish = cursor.fetchone()
    if (major := server_major()) < OLDEST_POSTGRESQL:
        raise SetupError(f"The database is PostgreSQL {major}. Dunkel needs {OLDEST_POSTGRESQL} or later.")
    if encoding != "UTF8":
        raise SetupError(f"The database's encoding is {encoding}. Dunkel needs one created as UTF8.")
    if not sorts_swedish:
        raise SetupError(
            "The database lacks the collation sv-x-icu. Dunkel needs a PostgreSQL built with ICU."
        )


def is_built_in() -> bool:
    return bool(connection.settings_dict["ENGINE"] == "dunkel.database")


def tables() -> list[str]:
    """Without those of extensions, which a host may have put there."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT oid::regclass::text FROM pg_class"
            " WHERE relnamespace = to_regnamespace(current_schema()) AND relkind IN ('r', 'p') AND NOT EXISTS"
            " (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = oid AND deptype = 'e')"
            " ORDER BY 1"
        )
        return [name for (name,) in cursor.fetchall()]


def data_tables() -> list[str]:
    return [table for table in tables() if table not in _BOOKKEEPING]


def holds_data() -> bool:
    with connection.cursor() as cursor:
        for table in data_tables():
            cursor.execute(f"SELECT FROM {table} LIMIT 1")
            if cursor.rowcount:
                return True
    return False


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def unknown_migrations(applied: Iterable[tuple[str, str]]) -> list[str]:
    on_disk = MigrationLoader(None).disk_migrations
    squashed = {key for migration in on_disk.values() for key in migration.replaces}
    unknown = set(applied) - on_disk.keys() - squashed
    return sorted(f"{app}.{name}" for app, name in unknown if app not in _DROPPED_APPS)

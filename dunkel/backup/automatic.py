"""The backups that Dunkel takes by itself, in the data folder."""

import contextlib
import hashlib
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from datetime import UTC
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.utils import timezone
from filelock import FileLock

from dunkel.backup.dump import DRAFT_PREFIX, back_up
from dunkel.database.state import applied_migrations, holds_data, is_built_in
from dunkel.host import SetupError, make_data_folder

KEPT_DAILY = 14
KEPT_BEFORE_MIGRATIONS = 5

_has_backup = ContextVar("has_backup", default=False)


def back_up_daily() -> None:
    """Unless today has its backup. An empty database gets none, which would push out a good one."""
    if not ((is_built_in() or settings.AUTOMATIC_BACKUPS) and holds_data()):
        return
    with _folder() as folder:
        file = folder / f"daily-{timezone.localdate()}.dump"
        if not file.exists():
            back_up(file)
            _keep(KEPT_DAILY, "daily-????-??-??.dump", file)


def back_up_before_migrating(*, plan: Sequence[object], verbosity: int, stdout: Any, **_signal: Any) -> None:
    """Receives `pre_migrate`, so that it guards `migrate` as well as `serve`."""
    if _has_backup.get() or settings.MIGRATES_WITHOUT_BACKUP or not (plan and holds_data()):
        return
    version = hashlib.sha256(repr(applied_migrations()).encode()).hexdigest()[:8]
    try:
        with _folder() as folder:
            file = folder / f"before-migration-{_now()}-{version}.dump"
            back_up(file)
            # One for each version, or a migration that fails at every restart would push out the others.
            _keep(1, f"before-migration-*-{version}.dump", file)
            _keep(KEPT_BEFORE_MIGRATIONS, "before-migration-*.dump", file)
    except SetupError as error:
        raise SetupError(
            f"The database was not migrated, since it could not be backed up. {error} "
            "If you have a backup of your own, set DUNKEL_MIGRATE_WITHOUT_BACKUP=true."
        ) from error
    if verbosity:
        stdout.write(f"Backed up the database to {file}.")


def migrate_restored() -> None:
    """The restored file is its own backup, and another could push that very file out."""
    usual = _has_backup.set(True)
    try:
        call_command("migrate", interactive=False, verbosity=0)
    finally:
        _has_backup.reset(usual)


def back_up_before_restoring() -> Path:
    """Never removed: it may be the only copy of what it holds."""
    with _folder() as folder:
        file = folder / f"before-restore-{_now()}.dump"
        back_up(file, even_if_unmigrated=True)
    return file


@contextlib.contextmanager
def _folder() -> Iterator[Path]:
    folder = settings.DATA_DIR / "backups"
    make_data_folder(settings.DATA_DIR)
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(settings.DATA_DIR / "backups.lock", mode=0o600):
            for left_by_a_crash in folder.glob(f"{DRAFT_PREFIX}*"):
                left_by_a_crash.unlink()
            yield folder
    except OSError as error:
        raise SetupError(f"Cannot use {folder}: {error.strerror}.") from error


def _keep(count: int, pattern: str, newest: Path) -> None:
    """The one just taken stays even if the clock has been set back."""
    others = sorted(set(newest.parent.glob(pattern)) - {newest}, reverse=True)
    for file in others[count - 1 :]:
        file.unlink()


def _now() -> str:
    return f"{timezone.now().astimezone(UTC):%Y-%m-%dT%H%M%S.%f}"[:-3] + "Z"

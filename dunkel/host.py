"""What Dunkel keeps on the computer that runs it: the data folder and the secret key."""

import os
import secrets
import stat
from pathlib import Path

import platformdirs
from filelock import FileLock

OLDEST_POSTGRESQL = 15


class SetupError(Exception):
    """A problem that whoever runs the server must fix. The command line shows it without a traceback."""


def is_root() -> bool:
    return os.geteuid() == 0


def default_data_folder(name: str = "dunkel") -> Path:
    # PostgreSQL refuses to run as root, and no other user can reach root's home.
    return Path("/var/lib", name) if is_root() else platformdirs.user_data_path(name)


def make_data_folder(folder: Path) -> None:
    """Create the folder, closed to other users except that root's must let PostgreSQL's user pass."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if is_root():
            folder.chmod(folder.stat().st_mode | stat.S_IXGRP | stat.S_IXOTH)
    except OSError as error:
        raise _unusable(folder, error.strerror) from error
    if not os.access(folder, os.W_OK):
        raise _unusable(folder, "No permission to write")


def _unusable(folder: Path, reason: str | None) -> SetupError:
    return SetupError(f"Cannot use the data folder {folder}: {reason}. Set DUNKEL_DATA_DIR to another one.")


def stored_secret_key(folder: Path) -> str:
    """The key in the data folder, generated the first time that it is asked for."""
    make_data_folder(folder)
    file = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        file.touch(mode=0o600)
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()

"""Finds PostgreSQL's programs, or downloads them, and runs them as a user that they accept."""

import os
import pwd
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from dunkel import conda
from dunkel.host import OLDEST_POSTGRESQL, SetupError, is_root, make_data_folder

OWN_USER = "dunkel-db"
_DOWNLOADED_MAJOR = 17
# Debian and Red Hat keep the server's programs off PATH, as does Homebrew.
_VERSIONED_FOLDERS = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql@*/bin")


@dataclass(frozen=True)
class Account:
    """The user that the server runs as."""

    name: str
    uid: int
    gid: int

    def run(
        self, *command: str | Path, cwd: Path = Path("/"), **variables: str
    ) -> subprocess.CompletedProcess[str]:
        # PGPORT and its like are meant for some other server.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        switches = self.uid != os.geteuid()
        return subprocess.run(
            command,
            cwd=cwd,
            env=inherited | {"LC_ALL": "C"} | variables,
            user=self.uid if switches else None,
            group=self.gid if switches else None,
            extra_groups=[] if switches else None,
            # Out of reach of Ctrl-C: it is for this process to say when the server stops.
            start_new_session=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="backslashreplace",
        )

    def take(self, folder: Path) -> None:
        if is_root():
            os.chown(folder, self.uid, self.gid)


@dataclass(frozen=True)
class Programs:
    folder: Path
    major: int


def account_for(cluster: Path) -> Account:
    """Ourselves; or for root, whom PostgreSQL refuses, the cluster's owner or a database's user."""
    if not is_root():
        return _ourselves()
    owner = cluster.stat() if cluster.exists() else None
    # Any service may run as nobody, so its cluster is taken from it as soon as it is stopped.
    leaves_nobody = owner and owner.st_uid == _uid_of("nobody") and not (cluster / "postmaster.pid").exists()
    if owner and owner.st_uid != 0 and not leaves_nobody:
        return Account("its owner", owner.st_uid, owner.st_gid)
    name = "postgres" if _uid_of("postgres") else OWN_USER
    if not _uid_of(name):
        _add_own_user()
    user = pwd.getpwnam(name)
    account = Account(f"the user {name}", user.pw_uid, user.pw_gid)
    if leaves_nobody:
        _ourselves().run("chown", "-hR", f"{account.uid}:{account.gid}", cluster)
    return account


def _uid_of(name: str) -> int | None:
    try:
        return pwd.getpwnam(name).pw_uid
    except KeyError:
        return None


def _add_own_user() -> None:
    options = [
        "--system",
        "--user-group",
        "--no-create-home",
        "--home-dir=/nonexistent",
        "--shell=/bin/false",
    ]
    useradd = shutil.which("useradd", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    said = _ourselves().run(useradd, *options, OWN_USER).stdout.strip() if useradd else "There is no useradd."
    if not _uid_of(OWN_USER):
        raise SetupError(
            f"PostgreSQL cannot run as root, and the user {OWN_USER} could not be added for it. {said} "
            "Add that user, or run Dunkel as another user than root."
        )


def find_programs(data_folder: Path, account: Account, major: int | None) -> Programs:
    """The programs of the given major version; with none given, the newest at hand."""
    downloads = data_folder / "programs"
    found = _at_hand(downloads, account, "postgres")
    usable = [each for each in found if (each.major == major if major else each.major >= OLDEST_POSTGRESQL)]
    if usable:
        return max(usable, key=lambda programs: programs.major)
    advice = "Check the network, install that version yourself, or set DATABASE_URL."
    return _download(downloads, account, major or _DOWNLOADED_MAJOR, advice)


def find_clients(data_folder: Path, major: int, *, or_later: bool) -> Programs:
    """pg_dump, pg_restore and psql, which may be installed without a server and may run as root."""
    downloads = data_folder / "programs"
    found = _at_hand(downloads, _ourselves(), "pg_dump")
    if usable := [each for each in found if each.major == major or (or_later and each.major > major)]:
        return max(usable, key=lambda programs: programs.major)
    make_data_folder(data_folder)
    return _download(downloads, _ourselves(), major, advice="Check the network, or install that version.")


def _ourselves() -> Account:
    return Account("this user", os.geteuid(), os.getegid())


def _at_hand(downloads: Path, account: Account, program: str) -> list[Programs]:
    finished = [marker.parent / "bin" for marker in downloads.glob("*/complete")]
    # Downloaded ones first: a cluster that began on them keeps their libraries' sort order.
    folders = [*finished, *installed_folders(program)]
    return [programs for folder in folders if (programs := _probe(folder, account, program))]


def installed_folders(program: str) -> list[Path]:
    on_path = [Path(folder, program) for folder in os.get_exec_path()]
    versioned = [folder for pattern in _VERSIONED_FOLDERS for folder in Path("/").glob(pattern)]
    return [file.resolve().parent for file in on_path if os.access(file, os.X_OK)] + versioned


def _probe(folder: Path, account: Account, program: str) -> Programs | None:
    """Run as the account, which passes over programs that only root can reach."""
    try:
        version = re.search(r"\(PostgreSQL\) (\d+)", account.run(folder / program, "--version").stdout)
    except OSError:
        return None
    return Programs(folder, int(version[1])) if version else None


def _download(downloads: Path, account: Account, major: int, advice: str) -> Programs:
    prefix = downloads / str(major)
    print(
        f"PostgreSQL {major} is not installed. Downloading it from conda-forge to {prefix} ...",
        file=sys.stderr,
    )
    umask = os.umask(0o022)  # The account may be another user than us.
    try:
        downloads.mkdir(exist_ok=True)
        conda.install(f"postgresql {major}.*", prefix)
    except Exception as error:  # rattler's errors have no common base.
        raise SetupError(
            f"Cannot download PostgreSQL {major}: {' '.join(str(error).split())}. {advice}"
        ) from error
    finally:
        os.umask(umask)
    programs = _probe(prefix / "bin", account, "postgres")
    if programs is None:
        raise SetupError(f"The PostgreSQL in {prefix} does not run here. Install version {major} yourself.")
    (prefix / "complete").touch()
    return programs

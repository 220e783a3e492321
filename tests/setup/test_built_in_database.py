import os
import signal
import stat
from pathlib import Path
from types import SimpleNamespace

import pytest

from dunkel.database import programs
from dunkel.host import SetupError
from tests.setup.processes import ask, finish


def test_commands_that_need_no_database_write_nothing(dunkel):
    unused = dunkel.data_folder / "unused"
    for command in (["--help"], ["check"], ["serve", "--help"]):
        assert dunkel.run(*command, DUNKEL_DATA_DIR=str(unused)).returncode == 0
    assert not unused.exists()


def test_processes_that_start_together_share_one_private_server_and_the_last_stops_it(dunkel):
    first, second = dunkel.sql_session(), dunkel.sql_session()
    for session in (first, second):
        print("SELECT pg_postmaster_start_time()", file=session.stdin, flush=True)
    assert first.stdout.readline() == second.stdout.readline() != ""

    shown = "SELECT current_setting('listen_addresses'), current_setting('fsync'), lower('ÅÄÖ')"
    assert ask(first, shown) == "('', 'on', 'åäö')"
    names = "unnest(ARRAY['Örn', 'Åke', 'Zloss', 'Ärla']) name"
    in_order = ask(first, f"""SELECT string_agg(name, ' ' ORDER BY name COLLATE "sv-x-icu") FROM {names}""")
    assert in_order == "('Zloss Åke Ärla Örn',)"
    cluster = (dunkel.data_folder / "postgres").stat()
    assert stat.S_IMODE(cluster.st_mode) == 0o700
    assert cluster.st_uid != 0

    assert finish(first) == (0, "")
    assert ask(second, "SELECT 1") == "(1,)"
    assert finish(second) == (0, "")
    assert dunkel.postgres_pid() is None


def test_what_was_saved_survives_a_kill_of_both_dunkel_and_postgresql(dunkel):
    session = dunkel.sql_session()
    ask(session, "CREATE TABLE hoard AS SELECT 7 AS coins")
    os.kill(dunkel.postgres_pid(), signal.SIGKILL)
    session.kill()

    session = dunkel.sql_session()
    assert ask(session, "SELECT coins FROM hoard") == "(7,)"

    # Now only Dunkel dies. The next process takes over the server that it left, and stops it.
    left_running = dunkel.postgres_pid()
    session.kill()
    session.wait()
    session = dunkel.sql_session()
    assert ask(session, "SELECT coins FROM hoard") == "(7,)"
    assert dunkel.postgres_pid() == left_running
    session.terminate()
    assert session.wait() == 128 + signal.SIGTERM
    assert dunkel.postgres_pid() is None


def test_a_data_folder_may_be_deeper_than_a_socket_path_can_be_long(dunkel):
    dunkel.data_folder.chmod(0o711)
    downloads = dunkel.data_folder / "programs"
    dunkel.data_folder /= "deep " * 25 + "down"
    dunkel.data_folder.mkdir()
    if downloads.exists():
        (dunkel.data_folder / "programs").symlink_to(downloads)

    session = dunkel.sql_session()
    sockets = Path(ask(session, "SHOW unix_socket_directories").split('"')[1])
    assert stat.S_IMODE(sockets.stat().st_mode) == 0o700
    assert finish(session) == (0, "")
    assert not sockets.exists()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root runs PostgreSQL as another user")
def test_root_is_told_when_the_folder_is_out_of_reach_and_no_permission_outside_it_changes(dunkel):
    result = dunkel.run("migrate", DUNKEL_DATA_DIR=str(dunkel.data_folder / "inner"))
    assert result.returncode == 1
    assert "cannot reach" in result.stderr
    assert result.stderr.count("\n") == 1
    assert stat.S_IMODE(dunkel.data_folder.stat().st_mode) == 0o700


@pytest.mark.skipif(os.geteuid() != 0, reason="only root runs PostgreSQL as another user")
def test_root_without_postgres_adds_a_user_and_takes_a_stopped_cluster_from_nobody(monkeypatch, tmp_path):
    def user(name):
        known = {"nobody": 65534} | ({"dunkel-db": 4711} if (tmp_path / "added").exists() else {})
        return SimpleNamespace(pw_uid=known[name], pw_gid=known[name])

    (tmp_path / "useradd").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/added')
    (tmp_path / "useradd").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(programs.pwd, "getpwnam", user)
    cluster = tmp_path / "postgres"
    assert programs.account_for(cluster).uid == 4711
    assert (tmp_path / "added").read_text().endswith("--shell=/bin/false dunkel-db\n")

    files = [cluster, cluster / "PG_VERSION", cluster / "postmaster.pid"]
    cluster.mkdir()
    for file in files:
        file.touch()
        os.chown(file, 65534, 65534)
    assert programs.account_for(cluster).uid == 65534
    files.pop().unlink()
    assert {programs.account_for(cluster).uid, *(file.stat().st_uid for file in files)} == {4711}


@pytest.fixture
def installed(monkeypatch, tmp_path):
    """Installs stand-ins that only tell their version, and returns a function that chooses among them."""

    def choose(versions, major):
        for version in versions:
            (tmp_path / version).mkdir()
            program = tmp_path / version / "postgres"
            program.write_text(f"#!/bin/sh\necho 'postgres (PostgreSQL) {version}'\n")
            program.chmod(0o755)
        monkeypatch.setattr(programs, "installed_folders", lambda _: [tmp_path / each for each in versions])
        account = programs.Account("this user", os.geteuid(), os.getegid())
        return programs.find_programs(tmp_path, account, major).folder.name

    async def no_network(*_arguments):
        raise OSError("no network")

    monkeypatch.setattr("dunkel.conda._install", no_network)
    return choose


def test_a_new_cluster_gets_the_newest_installed_version(installed):
    assert installed(["9.6", "16.2", "15.4"], major=None) == "16.2"


def test_an_existing_cluster_keeps_its_own_major_version(installed):
    assert installed(["16.2", "15.4"], major=15) == "15.4"


@pytest.mark.parametrize(("versions", "major", "wanted"), [(["14.9"], None, 17), (["16.2"], 15, 15)])
def test_a_missing_version_is_downloaded_and_a_failure_says_why(installed, versions, major, wanted):
    with pytest.raises(SetupError, match=f"Cannot download PostgreSQL {wanted}: no network"):
        installed(versions, major)

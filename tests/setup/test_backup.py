import os
import secrets
import signal
import stat
import subprocess
import sys
from datetime import timedelta

import pytest
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import User
from campaign.actions import tvs
from campaign.actions.campaigns import create_campaign
from campaign.actions.invitations import invite
from campaign.models import Member, Tv
from dunkel.backup import dump, restore
from dunkel.backup.automatic import back_up_daily
from dunkel.database import direct, programs, state, turns
from dunkel.host import SetupError
from dunkel.management.commands import serve
from exchange.models import ApiToken
from sessions.models import CalendarFeed
from sessions.schedule.actions import renew_feed
from tests.cast import client_of
from tests.exchange.api.bots import token_of
from tests.setup.databases import administer, built_in, command, contents, hosted, new_database, sql, using
from tests.setup.processes import ask, eventually, finish, get


@pytest.fixture(autouse=True)
def backups(settings, tmp_path_factory, django_db_blocker):
    settings.MIGRATION_MODULES = {}
    downloads, settings.DATA_DIR = settings.DATA_DIR / "programs", tmp_path_factory.mktemp("data")
    if downloads.exists():
        (settings.DATA_DIR / "programs").symlink_to(downloads)
    with django_db_blocker.unblock():
        yield settings.DATA_DIR / "backups"


@pytest.fixture
def played(lived_in):
    with new_database(lived_in.name) as name, using(built_in(name)):
        yield


@pytest.fixture
def empty():
    with new_database() as name, using(built_in(name)):
        yield


def names_in(folder):
    return sorted(file.name for file in folder.iterdir())


def make_older():
    """As it was before one migration. One of Django's serves, since it stays the same."""
    sql("DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'")


def fail_migrations(monkeypatch):
    monkeypatch.setattr(MigrationExecutor, "apply_migration", lambda *_, **__: 1 / 0)


def test_backup_destroy_restore_gives_back_every_row_and_play_goes_on(lived_in, played, backups):
    assert len(lived_in.contents["rows"]) > 500
    sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    assert "campaigns: 1." in command("restore", lived_in.backup, "--keep-access")
    assert contents() == lived_in.contents
    assert create_campaign(User.objects.create_user("ny"), "Nästa").log.unfiltered().count() == 1
    assert not backups.exists()


def test_a_server_on_restored_data_backs_up_outlives_a_crash_bars_restores_and_stops_on_ctrl_c(
    lived_in, dunkel
):
    assert "campaigns: 1." in dunkel.run("restore", lived_in.backup).stdout
    running = dunkel.serve()
    assert "Only this computer" in running.said
    assert get(f"{running.url}/healthz").read() == b"ok\n"
    assert get(f"{running.url}/", Host="elsewhere.example").status == 400
    [daily] = (dunkel.data_folder / "backups").iterdir()
    assert stat.S_IMODE(daily.parent.stat().st_mode) == 0o700

    crashed = dunkel.postgres_pid()
    os.kill(crashed, signal.SIGKILL)
    assert eventually(
        lambda: get(f"{running.url}/healthz").status == 200 and dunkel.postgres_pid() != crashed
    )
    session = dunkel.sql_session()
    marks = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock'"
    assert eventually(lambda: ask(session, marks) == "(1,)")
    assert ask(session, "SHOW log_min_error_statement") == "('panic',)"  # Or its log would quote secrets.
    refused = dunkel.run("restore", daily, "--replace")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "running Dunkel server" in refused.stderr

    finish(session)
    running.send_signal(signal.SIGINT)
    assert finish(running)[0] == 0
    assert dunkel.postgres_pid() is None


def test_a_backup_is_private_and_does_not_wait_for_or_hold_half_a_change(lived_in, played, tmp_path):
    file = tmp_path / "during.dump"
    with direct.connect() as player, player.transaction():
        player.execute("UPDATE campaign_campaign SET name = 'Half done'")
        command("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    command("restore", file, "--replace", "--keep-access")
    assert contents() == lived_in.contents


def test_a_file_is_overwritten_only_on_request_and_only_by_a_whole_backup(played, tmp_path, monkeypatch):
    file = tmp_path / "old.dump"
    file.write_text("precious")
    with pytest.raises(SetupError, match="add --overwrite"):
        command("backup", file)
    with monkeypatch.context() as patch:
        patch.setattr(dump, "PORTABLE", ("--table=missing",))
        with pytest.raises(SetupError, match="The backup failed: pg_dump"):
            command("backup", file, "--overwrite")
    for bad, reason in [(tmp_path, "not an ordinary file"), (tmp_path / "no/such", "No such file")]:
        with pytest.raises(SetupError, match=reason):
            command("backup", bad, "--overwrite")
    assert (names_in(tmp_path), file.read_text()) == (["old.dump"], "precious")
    command("backup", file, "--overwrite")
    assert file.read_bytes().startswith(b"PGDMP")

    late = tmp_path / "late.dump"
    monkeypatch.setattr(dump, "run_connected", lambda *_, **__: late.write_text("came meanwhile"))
    with pytest.raises(SetupError, match="exists"):
        command("backup", late)
    assert late.read_text() == "came meanwhile"


def test_the_wrong_and_empty_database_gives_no_backup(empty, tmp_path):
    with pytest.raises(SetupError, match="The database is empty"):
        command("backup", tmp_path / "nothing.dump")
    assert not names_in(tmp_path)


def test_data_is_replaced_only_on_request_and_can_be_had_back(lived_in, played, backups):
    User.objects.create_user("nykomling")
    sql("CREATE TABLE from_a_later_version (who bigint REFERENCES accounts_user)")
    later = contents()
    with pytest.raises(SetupError, match="Add --replace"):
        command("restore", lived_in.backup, "--keep-access")
    with turns.serving(), pytest.raises(SetupError, match="running Dunkel server"):
        command("restore", lived_in.backup, "--replace", "--keep-access")
    backups.write_text("in the way")
    with pytest.raises(SetupError, match="cannot be backed up"):
        command("restore", lived_in.backup, "--replace", "--keep-access")
    backups.unlink()
    assert contents() == later

    said = command("restore", lived_in.backup, "--replace", "--keep-access")
    assert contents() == lived_in.contents
    [kept] = backups.iterdir()
    assert str(kept) in said
    command("restore", kept, "--replace", "--keep-access")
    assert contents() == later


def test_a_server_that_was_started_but_never_used_needs_no_flag(lived_in, played):
    sql(f"TRUNCATE {', '.join(state.data_tables())}")
    command("restore", lived_in.backup, "--keep-access")
    assert contents() == lived_in.contents


def test_a_bad_file_is_named_and_changes_nothing(lived_in, played, tmp_path, backups):
    whole = lived_in.backup.read_bytes()
    file = tmp_path / "bad.dump"
    for content, reason in [
        (b"", "not a file that"),
        (b"PK\x03\x04", "archive is imported"),
        (whole[:100], "damaged"),
        (whole[:-20], "damaged"),
        (whole[:-3000] + bytes(1000) + whole[-2000:], "damaged"),
    ]:
        file.write_bytes(content)
        with pytest.raises(SetupError, match=reason):
            command("restore", file, "--replace", "--keep-access")
    for path, reason in [(tmp_path, "not an ordinary file"), (tmp_path / "missing", "No such file")]:
        with pytest.raises(SetupError, match=reason):
            command("restore", path, "--replace", "--keep-access")
    assert contents() == lived_in.contents
    assert not backups.exists()


def test_a_backup_of_a_newer_dunkel_or_of_something_else_is_refused(played, tmp_path):
    for change, reason in [
        ("INSERT INTO django_migrations VALUES (999, 'campaign', '0999_next', now())", "newer.*0999_next"),
        ("DELETE FROM django_migrations WHERE app != 'auth'", "some other database"),
    ]:
        sql(change)
        command("backup", tmp_path / "odd.dump", "--overwrite")
        with pytest.raises(SetupError, match=reason):
            command("restore", tmp_path / "odd.dump", "--replace", "--keep-access")


def test_a_restore_that_fails_midway_changes_nothing(lived_in, played):
    User.objects.create_user("nykomling")
    sql("DROP TABLE django_session; CREATE TYPE django_session AS ENUM ()")  # Takes a late table's name.
    before = contents()
    with pytest.raises(SetupError, match=r"nothing has changed.*django_session"):
        command("restore", lived_in.backup, "--replace", "--keep-access")
    assert contents() == before


def test_a_newer_pg_restore_serves_an_older_server(lived_in, empty, tmp_path, monkeypatch):
    """This one stands in for 18, which adds a setting and appends to its output."""
    real = direct.clients(direct.server_major())
    (tmp_path / "psql").symlink_to(real / "psql")
    (tmp_path / "pg_restore").write_text(
        f"#!{sys.executable}\nimport fcntl, os, sys\nfcntl.fcntl(1, fcntl.F_SETFL, os.O_APPEND)\n"
        "print('SET transaction_timeout = 0;', flush=True)\n"
        f"os.execv({str(real / 'pg_restore')!r}, sys.argv)"
    )
    (tmp_path / "pg_restore").chmod(0o755)
    monkeypatch.setattr(restore, "clients", lambda *_, **__: tmp_path)
    command("restore", lived_in.backup, "--keep-access")
    assert contents() == lived_in.contents


def test_an_older_backup_is_migrated_or_else_not_restored(played, tmp_path, monkeypatch):
    make_older()
    command("backup", tmp_path / "older.dump")
    User.objects.create_user("nykomling")
    before = contents()
    with monkeypatch.context() as patch:
        fail_migrations(patch)
        with pytest.raises(SetupError, match="nothing is restored"):
            command("restore", tmp_path / "older.dump", "--replace", "--keep-access")
    assert contents() == before

    assert "older Dunkel" in command("restore", tmp_path / "older.dump", "--replace", "--keep-access")
    assert "django_session" in state.tables()
    assert not User.objects.filter(username="nykomling").exists()


def test_a_hosted_database_with_a_plain_owner_takes_the_backup_and_no_password_is_shown(
    lived_in, tmp_path, monkeypatch, backups
):
    owner, calls, run = f"owner_{secrets.token_hex(4)}", [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda line, **how: calls.append((line, how)) or run(line, **how))
    administer(f"CREATE ROLE {owner} LOGIN")
    try:
        with new_database(owner=owner) as name, using(hosted(name, owner, "hemligt")):
            command("restore", lived_in.backup, "--keep-access")
            assert contents() == lived_in.contents
            assert sql("SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = 'public'") == [(owner,)]
            command("backup", tmp_path / "hosted.dump")
            assert serve._daily_chores()
    finally:
        administer(f"DROP ROLE {owner}")
    assert not backups.exists()
    assert "hemligt" not in str([line for line, _how in calls])
    told = {line[0].name for line, how in calls if how["env"].get("PGPASSWORD") == "hemligt"}
    assert told == {"psql", "pg_dump"}


def test_a_migration_waits_for_its_backup_and_retries_push_out_no_others(played, backups, monkeypatch):
    command("migrate")
    assert not backups.exists()
    make_older()
    backups.write_text("in the way")
    with pytest.raises(SetupError, match="not migrated"):
        command("migrate")
    assert "django_session" not in state.tables()

    backups.unlink()
    backups.mkdir()
    earlier = [f"before-migration-200{year}-01-01T000000.000Z-0000000{year}.dump" for year in range(5)]
    for name in earlier:
        (backups / name).touch()
    with monkeypatch.context() as patch:
        fail_migrations(patch)
        with pytest.raises(ZeroDivisionError):
            command("migrate")
    command("migrate")
    *kept, new = names_in(backups)
    assert kept == earlier[1:]
    assert "older Dunkel" in command("restore", backups / new, "--replace", "--keep-access")
    assert names_in(backups)[:-1] == [*kept, new]


def test_a_database_of_ones_own_is_backed_up_before_a_migration_unless_told_not_to(
    lived_in, backups, settings
):
    with new_database(lived_in.name) as name, using(hosted(name, "dunkel", "")):
        for settings.MIGRATES_WITHOUT_BACKUP in True, False:
            assert not backups.exists()
            make_older()
            command("migrate")
    [backup] = names_in(backups)
    assert backup.startswith("before-migration-")


def test_a_restore_revives_no_way_in_that_was_shut_after_the_backup(played, tmp_path):
    gm = Member.objects.filter(role="gm").first()
    invitation, browser = invite(gm, "player", 7), client_of(gm)
    token_of(gm)
    renew_feed(gm)
    tvs.pair(gm, tvs.new_code("")[1])
    command("backup", tmp_path / "before.dump")
    assert "have ended" in command("restore", tmp_path / "before.dump", "--replace")
    invitation.refresh_from_db()
    assert not invitation.is_open
    assert browser.get(gm.campaign.get_absolute_url()).status_code == 302
    assert (ApiToken.objects.count(), CalendarFeed.objects.count(), Tv.objects.count()) == (0, 0, 0)


def test_a_database_of_ones_own_is_backed_up_daily_only_if_asked(lived_in, backups, settings):
    with new_database(lived_in.name) as name, using(hosted(name, "dunkel", "")):
        back_up_daily()
        assert not backups.exists()
        settings.AUTOMATIC_BACKUPS = True
        back_up_daily()
    assert names_in(backups) == [f"daily-{timezone.localdate()}.dump"]


def test_each_day_gets_one_backup_and_fourteen_are_kept(played, backups, caplog):
    today = timezone.localdate()
    days = [f"daily-{today - timedelta(days)}.dump" for days in range(20, -1, -1)]
    backups.write_text("in the way")
    assert serve._daily_chores() is None
    assert "back_up_daily failed" in caplog.text

    backups.unlink()
    backups.mkdir()
    for name in [*days[:-1], "mine.dump", ".dunkel-draft-crashed"]:
        (backups / name).touch()
    assert serve._daily_chores() == today
    assert names_in(backups) == [*days[-14:], "mine.dump"]
    first = (backups / days[-1]).stat().st_ino
    serve._daily_chores()
    assert (backups / days[-1]).stat().st_ino == first


@pytest.mark.parametrize(("or_later", "chosen"), [(False, "16"), (True, "18")])
def test_the_client_programs_suit_the_server_and_need_no_server_installed(
    tmp_path, monkeypatch, or_later, chosen
):
    folders = [tmp_path / version for version in ("15", "18", "16")]
    for folder in folders:
        folder.mkdir()
        (folder / "pg_dump").write_text(f"#!/bin/sh\necho 'pg_dump (PostgreSQL) {folder.name}.1'\n")
        (folder / "pg_dump").chmod(0o755)
    monkeypatch.setattr(programs, "installed_folders", lambda _: folders)
    assert programs.find_clients(tmp_path, 16, or_later=or_later).folder.name == chosen

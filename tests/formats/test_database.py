"""The database of every released version opens whole in this one."""

import gzip
import json
from pathlib import Path

import pytest
from django.urls import reverse

from campaign.models import Campaign
from characters.loaders import characters_of
from dunkel.backup.restore import load
from dunkel.database import state
from dunkel.database.direct import clients, server_major
from rolls.models import Roll
from tests.cast import client_of
from tests.formats.survey import assert_keeps_its_older_rules, survey
from tests.setup.databases import built_in, command, new_database, using

DUMPS = sorted(Path(__file__).parent.glob("v*/database.sql*"))
each_dump = pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.parent.name)

MEMBERS_PAGES = ("table:table", "journal:index", "home:more")
GM_PAGES = ("monsters:bestiary", "home:log", "home:settings")
CHARACTER_PAGES = ("characters:sheet", "characters:gear", "characters:history", "characters:manage")


def sql_in(dump):
    return gzip.decompress(dump.read_bytes()) if dump.suffix == ".gz" else dump.read_bytes()


def as_far_as(expected, found):
    """A later version may add tables and numbers, but not lose or change any."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], found[key]) for key in expected if key in found}
    return found


def main_pages(member):
    names = MEMBERS_PAGES + (GM_PAGES if member.is_gm else ())
    yield member.campaign.get_absolute_url()
    yield from (reverse(name, args=[member.campaign_id]) for name in names)
    for character in characters_of(member.campaign).filter(owner=member):
        yield from (reverse(name, args=[character.pk]) for name in CHARACTER_PAGES)


def test_there_is_a_stored_database():
    assert DUMPS, "Make one with: python -m tests.formats.database v1"


@each_dump
def test_a_stored_database_holds_no_password_or_owner(dump):
    assert [
        word for word in (b"argon2$", b"pbkdf2_", b"md5$", b"OWNER TO", b"\nGRANT ") if word in sql_in(dump)
    ] == []


@each_dump
def test_a_stored_database_migrates_and_keeps_its_rows_sheets_and_pages(
    dump, settings, tmp_path, django_db_blocker
):
    settings.MIGRATION_MODULES, settings.DATA_DIR = {}, tmp_path
    expected = json.loads(dump.with_name("database.json").read_text(encoding="utf-8"))
    (tmp_path / "database.sql").write_bytes(sql_in(dump))
    with django_db_blocker.unblock(), new_database() as name, using(built_in(name)):
        with (tmp_path / "database.sql").open("rb") as script:
            load(clients(server_major()) / "psql", script)
        assert state.unknown_migrations(state.applied_migrations()) == []
        command("migrate")

        assert len(expected["sheets"]) >= 4
        # The counts of wrong passwords have moved to another table, and the dump has none.
        assert not any(
            expected["rows"].pop(table) for table in [*expected["rows"]] if table.startswith("axes_")
        )
        assert as_far_as(expected, survey()) == expected
        campaign = Campaign.objects.get()
        assert campaign.owner == campaign.members.get(role="gm").user
        assert set(Roll.objects.values_list("campaign", flat=True)) == {campaign.pk}
        if dump.parent.name == "v1":
            assert_keeps_its_older_rules(campaign)
        for member in campaign.members.all():
            client = client_of(member)
            assert [page for page in main_pages(member) if client.get(page).status_code != 200] == []

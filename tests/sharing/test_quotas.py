"""Storage and campaigns for each account, writes for each member, and a server that cannot write."""

import errno
import os
from datetime import timedelta
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from accounts.models import Tally, User
from accounts.usage import usage_of
from campaign import quotas
from campaign.actions.archiving import delete_campaign
from campaign.actions.campaigns import create_campaign
from campaign.models import Campaign, Role
from characters.files.portraits import set_portrait
from characters.files.uploads import upload_character
from dunkel.server import gateway, health
from exchange.storage import measure_storage
from journal.actions.deletion import delete_page
from journal.actions.pictures import add_picture
from journal.models import Page, Picture
from monsters.actions.conversions import start_conversion
from monsters.conversion import convert
from monsters.models import Conversion
from people import membership
from rules.text import Refused
from sessions.play import chat
from tests.cast import Cast, at_once, client_of, refusal, text_of
from tests.characters.files.uploading import character_file, encoded, picture
from tests.exchange import archives
from tests.exchange.api.bots import Bot
from tests.journal.desk import Desk
from tests.limits.table import ROWS, says
from tests.limits.test_rates import let_pass
from tests.monsters import foes

FULL = "more than the 5000 MB that an account may store"


def noise():
    return encoded(Image.frombytes("RGB", (700, 700), os.urandom(3 * 700 * 700)))


def fill(campaign):
    Campaign.objects.filter(pk=campaign.pk).update(stored_bytes=5_000_000_000)


def test_what_is_stored_counts_at_once_against_the_founder_and_is_measured_daily(cast):
    measure_storage()
    before = usage_of(cast.gm.user).bytes
    page = Desk(cast).write("Tornet", by=cast.owner)
    add_picture(cast.owner, page, noise())
    size = len(Picture.objects.get().image)

    assert size < usage_of(cast.gm.user).bytes - before < size + 10_000
    assert usage_of(cast.owner.user) == (0, 0)
    measure_storage()
    assert size < usage_of(cast.gm.user).bytes - before < size + 2_000

    delete_page(cast.owner, page)
    Page.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    measure_storage()
    assert usage_of(cast.gm.user).bytes - before > size
    call_command("purge", stdout=StringIO())
    assert 0 < usage_of(cast.gm.user).bytes - before < 3_000


def test_when_storage_is_full_files_are_refused_but_play_and_what_is_stored_go_on(cast):
    page, archive = Desk(cast).write("Tornet"), archives.exported(cast.gm)
    fill(create_campaign(cast.gm.user, "Den andra"))

    for action, *arguments in (
        (add_picture, cast.gm, page, picture()),
        (set_portrait, cast.owner, cast.character, picture()),
        (upload_character, cast.owner, character_file()),
        (start_conversion, cast.gm, "fil", convert(foes.spreadsheet("Varg"))),
        (archives.imported, cast.gm.user, archive),
        (create_campaign, cast.gm.user, "Den tredje"),
    ):
        assert FULL in refusal(action, *arguments), action
    assert refusal(add_picture, cast.gm, page, picture()).startswith("Your campaigns")
    assert refusal(set_portrait, cast.owner, cast.character, picture()).startswith("The GM's campaigns")
    assert (Picture.objects.count(), Conversion.objects.count(), Campaign.objects.count()) == (0, 0, 2)
    chat.say(cast.owner, "Vi spelar på")
    cast.give(fp=1)
    assert b"Vi spelar p" in archives.unzipped(archives.exported(cast.gm))["tables/messages.jsonl"]
    assert archives.imported(cast.outsider, archive).owner == cast.outsider


def test_when_storage_is_full_a_member_has_a_daily_allowance_and_can_always_leave(cast, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_BYTES_A_DAY_WHEN_FULL", 100_000)
    fill(cast.campaign)
    desk = Desk(cast)
    for title in "Ett", "Två":
        desk.write(title, "x" * 20_000, by=cast.owner)  # The page, and its version.
    words = refusal(desk.write, "Tre", "x" * 20_000, by=cast.owner)
    assert says(ROWS["Bytes that a member adds in a day, once that is used up"][1], words)
    desk.write("Tre", "x" * 20_000, by=cast.other)
    let_pass(24 * 60)
    desk.write("Fyra", "x" * 20_000, by=cast.owner)
    Tally.objects.filter(count__gt=10_000).update(count=100_000)
    membership.leave(cast.other)


def test_the_command_imports_past_the_quota(cast, tmp_path):
    (tmp_path / "a.zip").write_bytes(archives.exported(cast.gm))
    fill(cast.campaign)
    call_command("import_campaign", tmp_path / "a.zip", "Gunnar", stdout=StringIO(), stderr=StringIO())
    assert usage_of(cast.gm.user).campaigns == 2


def test_a_deleted_campaign_counts_until_it_is_erased(cast, settings):
    settings.CAMPAIGNS_PER_ACCOUNT = 1
    delete_campaign(cast.gm)
    assert "at most 1 campaigns" in refusal(create_campaign, cast.gm.user, "Ny")
    Campaign.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    call_command("purge", stdout=StringIO())
    assert create_campaign(cast.gm.user, "Ny").owner == cast.gm.user


def test_campaigns_made_at_once_do_not_pass_the_quota(transactional_db, settings):
    settings.CAMPAIGNS_PER_ACCOUNT, user = 3, Cast().outsider
    made = at_once(*[lambda: create_campaign(user, "Ny")] * 8)
    assert [type(each) for each in made].count(Refused) == 5
    assert usage_of(user).campaigns == 3


def test_a_gm_who_leaves_hands_the_campaign_on_but_not_to_one_without_room(cast):
    crowded, heir = cast.seat("Gerd", Role.GM), cast.seat("Hild", Role.GM)
    fill(create_campaign(crowded.user, "Gerds egen"))
    membership.leave(cast.gm)
    assert [usage_of(each.user).campaigns for each in (cast.gm, crowded, heir)] == [0, 1, 1]


def test_a_member_who_writes_too_fast_waits_and_the_others_do_not(cast, settings):
    settings.WRITES_PER_MINUTE = 3
    Tally.objects.all().delete()
    client, path = client_of(cast.owner), reverse("table:say", args=[cast.campaign.pk])
    replies = [client.post(path, {"text": "Hej"}) for _ in range(4)]
    assert [each.status_code for each in replies] == [303, 303, 303, 422]
    assert says(ROWS["Changes by one member of a campaign, in a minute"][1], text_of(replies[-1]))
    refused = Bot(cast.owner).send("POST", "messages", {"text": "Hej"})
    assert (refused.status_code, int(refused["Retry-After"]) <= 60) == (429, True)
    chat.say(cast.other, "Jag får")
    let_pass(1)
    assert client.post(path, {"text": "Hej"}).status_code == 303


def test_the_admin_and_the_account_see_who_uses_what(cast):
    Campaign.objects.update(stored_bytes=1_234_000_000)
    User.objects.filter(pk=cast.outsider.pk).update(is_staff=True)
    by_storage = Desk(cast).open(cast.outsider, "/admin/accounts/", o=1).css("tbody tr")
    assert [cell.text() for cell in by_storage[0].css("th, td")][:4] == [
        "Gunnar",
        "1,234 of 5,000 MB",
        "1 of 100",
        "-",
    ]
    assert "1,234 of 5,000 MB" in client_of(cast.gm).get(reverse("accounts:settings")).text


def test_health_fails_when_the_database_answers_but_takes_no_writes(transactional_db, client):
    assert client.get("/healthz").status_code == 200
    with connection.cursor() as cursor:
        cursor.execute("SET default_transaction_read_only = on")
        reply = client.get("/healthz")
        cursor.execute("RESET default_transaction_read_only")
    assert (reply.status_code, reply.text) == (503, "cannot write\n")
    assert client.get("/healthz").status_code == 200


@pytest.fixture
def _room_not_remembered():
    health._check_room.cache_clear()


@pytest.mark.usefixtures("_room_not_remembered")
def test_health_fails_when_one_row_fits_but_no_new_file(db, client):
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE FUNCTION no_room() RETURNS event_trigger LANGUAGE plpgsql"
            " AS $$ BEGIN RAISE disk_full; END $$;"
            "CREATE EVENT TRIGGER no_room ON ddl_command_start EXECUTE FUNCTION no_room()"
        )
    reply = client.get("/healthz")
    assert (reply.status_code, reply.text) == (503, "disk full\n")


@pytest.mark.usefixtures("_room_not_remembered")
def test_with_no_room_for_uploads_the_visitor_and_the_monitor_are_told(site, monkeypatch):
    full = Mock(side_effect=OSError(errno.ENOSPC, "No space left on device"))
    monkeypatch.setattr(gateway, "NamedTemporaryFile", full)
    monkeypatch.setattr(health, "TemporaryFile", full)
    path = reverse("characters:set_portrait", args=[site.cast.character.pk])
    reply = site.post(site.cast.gm, path, picture=picture()).reply()
    assert (reply.status, "no room left on its disk" in reply.text) == (503, True)
    assert site.get(None, "/healthz").reply().text == "disk full\n"

"""The demo campaign moves to a second, empty server, and a player takes their seat there."""

import pytest
from django.db import connection
from django.urls import reverse
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from campaign.models import Campaign
from characters.models import Character
from tests.cast import PASSWORD, client_of, make_user
from tests.exchange.archives import demo_gm, essence, exported, gm_in, sheets_of
from tests.journeys.steps import follow, press


@pytest.fixture
def move_house(transactional_db):
    """Call it, and all that follows happens in another database, which has tables but no rows."""
    old = connection.settings_dict["NAME"]
    new = f"{old}_moved"

    def run(statement):
        connection.close()
        with connection._nodb_cursor() as cursor:
            cursor.execute(statement)

    def move():
        connection.close()
        connection.settings_dict["NAME"] = new
        with connection.cursor() as cursor:  # So that no id comes out the same by luck.
            cursor.execute("SELECT setval(oid, 70000) FROM pg_class WHERE relkind = 'S'")

    run(f'DROP DATABASE IF EXISTS "{new}" WITH (FORCE)')
    run(f'CREATE DATABASE "{new}" TEMPLATE "{old}"')
    yield move
    connection.settings_dict["NAME"] = old
    run(f'DROP DATABASE "{new}" WITH (FORCE)')


def pages_read_by(gm):
    """The words of every sheet and history, and of the journal, the chronicle and the stash."""
    heroes = Character.with_retired.filter(campaign=gm.campaign)
    urls = [reverse(f"characters:{tab}", args=[each.pk]) for each in heroes for tab in ("sheet", "history")]
    urls += [page.get_absolute_url() for page in gm.campaign.pages.filter(deleted_at=None)]
    urls += [reverse(route, args=[gm.campaign_id]) for route in ("journal:chronicle", "sessions:stash")]
    client = client_of(gm)
    replies = [client.get(url) for url in urls]
    assert {reply.status_code for reply in replies} == {200}
    return [LexborHTMLParser(reply.content).css_first("main").text().split() for reply in replies]


def test_a_campaign_moves_to_another_server_and_a_player_takes_their_seat(
    move_house, request, look, tmp_path
):
    old_gm = demo_gm()
    sheets, pages = sheets_of(old_gm.campaign), pages_read_by(old_gm)
    archive = tmp_path / "tornet.zip"
    archive.write_bytes(
        client_of(old_gm).get(reverse("archive:campaign", args=[old_gm.campaign_id])).getvalue()
    )

    move_house()
    assert not User.objects.exists()
    assert not Campaign.objects.exists()
    open_page = request.getfixturevalue("open_page")
    host = open_page(make_user("demo-sl"), phone=True)
    host.goto("/")
    look(host, "archive-start")
    follow(host, "Importera en kampanj")
    host.get_by_label("Kampanjarkiv").set_input_files(archive)
    look(host, "archive-import")
    press(host, "Importera")
    expect(host.get_by_role("heading", name="Platser som väntar")).to_be_visible()

    gm = gm_in(Campaign.objects.get())
    User.objects.filter(pk=gm.user_id).update(language=old_gm.user.language)
    assert sheets_of(gm.campaign) == sheets
    assert pages_read_by(gm) == pages
    assert essence(exported(gm)) == essence(archive.read_bytes())
    User.objects.filter(pk=gm.user_id).update(language="sv")

    press(host, "Skapa länk: demo-krigare")
    link = host.get_by_label("Inbjudningslänk").input_value()
    look(host, "archive-seats")
    player = open_page(phone=True)
    player.goto(link)
    expect(player.get_by_text("Du tar platsen som demo-krigare")).to_be_visible()
    look(player, "archive-claim")
    player.get_by_label("Användarnamn").fill("Anna")
    player.get_by_label("Lösenord").fill(PASSWORD)
    press(player, "Skapa konto och gå med")
    expect(player.get_by_role("link", name="Aslaug").first).to_be_visible()

    assert Character.objects.get(name="Aslaug").owner.user.username == "Anna"
    expect(host.locator("#unclaimed li")).to_have_count(3)
    host.goto(reverse("home:more", args=[gm.campaign_id]))
    follow(host, "Exportera")
    with host.expect_download() as download:
        follow(host, "Ladda ner krönikan")
    assert "Trollet i brunnen" in download.value.path().read_text()
    look(host, "archive-export")

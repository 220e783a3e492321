"""What a page shows while the server is busy for it, or has no room for it."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.live import socket
from dunkel.database import direct
from monsters.actions.encounters import add_monsters
from tests.cast import Cast
from tests.exchange import archives
from tests.journeys.pace import hurried
from tests.journeys.steps import await_live
from tests.limits.table import ROWS


@pytest.fixture
def cast(server):
    return Cast()


def test_an_import_shows_how_far_it_has_come_and_what_is_behind_it_that_it_waits(cast, open_page, look):
    encounter = add_monsters(cast.gm, None, "vatte", 2)
    file = {"name": "torn.zip", "mimeType": "application/zip", "buffer": archives.exported(cast.gm)}
    importing, exporting, planning = (open_page(cast.gm, phone=True) for _ in range(3))
    importing.goto(reverse("archive:import"))
    importing.set_input_files("[type=file]", file)
    exporting.goto(reverse("archive:export", args=[cast.campaign.pk]))

    with (
        hurried(importing),
        hurried(exporting),
        hurried(planning),
        exporting.expect_download(timeout=60_000) as download,
        direct.connect() as holder,
    ):
        holder.execute("BEGIN; LOCK characters_ledgerentry IN EXCLUSIVE MODE")
        importing.get_by_role("button", name="Importera").click()
        expect(importing.locator(".work")).to_have_text("Arbetar …")
        expect(importing.locator("progress:visible")).to_have_attribute("value", re.compile(r"0\.\d+"))
        look(importing, "import-working")
        exporting.locator("a.primary").click(no_wait_after=True)
        expect(exporting.locator(".work")).to_have_text("Väntar på något annat som du har startat …")
        look(exporting, "export-waiting")
        planning.goto(encounter.get_absolute_url())
        expect(planning.locator("#forecast .work")).to_have_text("Väntar på något annat som du har startat …")
        look(planning, "forecast-waiting")

    assert "manifest.json" in archives.unzipped(download.value.path().read_bytes())
    expect(importing).to_have_url(re.compile("/members/$"))
    expect(planning.locator("#outlook")).to_be_visible()
    for page in exporting, planning:
        expect(page.locator(".work")).to_have_count(0)


def test_a_page_too_many_says_so_and_catches_up_when_another_closes(cast, open_page, look, monkeypatch):
    monkeypatch.setattr(socket, "MAX_SOCKETS", 1)
    first, second = open_page(cast.gm), open_page(cast.gm, phone=True, language="en")
    first.goto(cast.campaign.get_absolute_url())
    await_live(first)
    with hurried(second):
        second.goto(first.url)
    expect(second.locator("#offline")).to_contain_text(
        ROWS["Open campaign pages of one account, in each worker"][1]
    )
    expect(second.locator("#offline")).to_be_visible()
    look(second, "too-many-pages", full_page=False)
    first.close()
    await_live(second)
    expect(second.locator("#offline")).to_be_hidden()

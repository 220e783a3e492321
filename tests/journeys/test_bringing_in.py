"""A GM brings in a 5th edition monster and a folder of notes."""

import pytest
from playwright.sync_api import expect

from tests.cast import Cast
from tests.journal.vault import VAULT, zipped
from tests.monsters.foes import FEN_CRAWLER


@pytest.mark.parametrize("phone", [True, False])
def test_a_monster_and_a_folder_of_notes_arrive_whole(open_page, look, phone):
    cast = Cast()
    gm, size = open_page(cast.gm, phone=phone), "phone" if phone else "desktop"
    gm.goto(cast.campaign.get_absolute_url())
    gm.get_by_role("link", name="Monster").click()
    gm.get_by_role("link", name="Från d20").click()
    gm.fill("[name=text]", f"{FEN_CRAWLER}\nBog Imp\nAC 7 [12], HD 1, THAC0 19")
    gm.get_by_role("button", name="Förhandsgranska").click()
    expect(gm.locator("#passed-over")).to_contain_text("Bog Imp")
    look(gm, f"{size}-preview")
    gm.get_by_role("link", name="Rätta: Fen Crawler").click()
    gm.click("#attacks-0 > summary")
    look(gm, f"{size}-builder")
    gm.click(".tally .primary")
    gm.get_by_role("button", name="Spara de valda").click()
    gm.get_by_role("link", name="Fen Crawler").click()
    expect(gm.locator("#attacks")).to_contain_text("+ 2t6 gift Paralys")
    look(gm, f"{size}-monster")

    gm.goto(f"{cast.campaign.get_absolute_url()}journal/")
    gm.get_by_role("link", name="Läs in anteckningar").click()
    look(gm, f"{size}-notes")
    gm.set_input_files(
        "[name=notes]", {"name": "v.zip", "mimeType": "application/zip", "buffer": zipped(VAULT)}
    )
    gm.get_by_role("checkbox", name="Åsa").uncheck()
    look(gm, f"{size}-notes-preview")
    gm.get_by_role("button", name="Spara de valda").click()
    expect(gm.locator("#pages li")).to_have_count(2)
    gm.get_by_role("link", name="Start").click()
    gm.get_by_role("link", name="byn", exact=True).click()
    expect(gm.locator("article img").first).to_have_js_property("naturalWidth", 50)
    look(gm, f"{size}-note")

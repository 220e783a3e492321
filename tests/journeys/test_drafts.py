"""Typed text is there when one comes back, however one left."""

import pytest
from playwright.sync_api import expect

from journal.actions.deletion import delete_page
from journal.actions.writing import create_page
from journal.drafts import Draft, Sharing
from tests.cast import Cast
from tests.journeys.steps import follow, press, talking

TEXT = "Tornet är högt.\n\nPorten är låst."


@pytest.fixture
def cast(server):
    return Cast()


@pytest.fixture
def tower(cast):
    return create_page(cast.gm, Draft("Tornet", "place", TEXT, ""), Sharing("all"))


def begin_editing(page, tower, text):
    page.goto(tower.get_absolute_url() + "edit/")
    page.fill("[name=text]", text)


def stored(page):
    return page.evaluate("Object.values(localStorage).join()")


def test_going_back_after_someone_else_has_saved_keeps_the_edits_of_both(cast, tower, open_page, look):
    gm, elsewhere = open_page(cast.gm, phone=True), open_page(cast.gm)
    begin_editing(gm, tower, TEXT.replace("högt", "lågt"))
    follow(gm, "Regler")
    begin_editing(elsewhere, tower, TEXT.replace("låst", "öppen"))
    press(elsewhere, "Spara")
    gm.go_back()
    expect(gm.locator("[name=text]")).to_have_value(TEXT.replace("högt", "lågt"))
    look(gm, "draft", full_page=False)
    press(gm, "Spara")
    expect(gm.locator("main")).to_contain_text("Tornet är lågt. Porten är öppen.")
    assert stored(gm) == ""


def test_a_draft_outlives_its_tab_until_it_is_thrown_away(cast, tower, open_page):
    first = open_page(cast.gm, phone=True)
    begin_editing(first, tower, "Ett utkast")
    second = first.context.new_page()
    first.close(run_before_unload=False)
    for _ in range(2):
        second.goto(tower.get_absolute_url() + "edit/")
        expect(second.locator("[name=text]")).to_have_value("Ett utkast")
    press(second.locator(".draft"), "Släng det")
    expect(second.locator("[name=text]")).to_have_value(TEXT)
    assert stored(second) == ""


def test_a_draft_of_a_page_that_was_deleted_is_shown_for_copying(cast, tower, open_page):
    gm = open_page(cast.gm)
    begin_editing(gm, tower, "Ett utkast")
    follow(gm, "Regler")
    delete_page(cast.gm, tower)
    gm.go_back()
    expect(gm.locator("#rescued-text")).to_have_value("Ett utkast")


def test_later_keeps_the_wrap_up_as_it_stood(cast, open_page):
    gm = open_page(cast.gm, phone=True)
    address = f"/campaigns/{cast.campaign.pk}/evenings/wrap-up/"
    gm.goto(address)
    gm.fill("[name=improvement]", "5")
    gm.locator(".shares [type=checkbox]").check()
    follow(gm, "Senare")
    gm.goto(address)
    expect(gm.locator("[name=improvement]")).to_have_value("5")
    press(gm, "Summera")
    assert cast.fresh().build.points_received == 6 + 5
    gm.goto(address)
    expect(gm.locator(".draft")).to_have_count(0)


def test_an_unsent_whisper_comes_back_as_a_whisper(cast, open_page):
    anna = open_page(cast.owner, phone=True)
    table = f"/campaigns/{cast.campaign.pk}/table/"
    anna.goto(table)
    talking(anna).select_option("#chat-to", label="SL: Gunnar")
    anna.get_by_label("Meddelande").fill("Jag tar ringen")
    anna.goto("/rules/")
    anna.goto(table)
    expect(anna.get_by_label("Meddelande")).to_have_value("Jag tar ringen")
    expect(anna.locator("#chat-to")).to_have_value(str(cast.gm.pk))


def test_signing_out_leaves_no_draft_on_the_device(cast, tower, open_page):
    gm = open_page(cast.gm)
    begin_editing(gm, tower, "Mördaren är Ulfhild")
    follow(gm, "Konto")
    assert "Ulfhild" in stored(gm)
    press(gm, "Logga ut")
    assert stored(gm) == ""

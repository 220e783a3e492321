"""What an iPhone lacks or does differently, imitated in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.cast import Cast
from tests.journeys.steps import await_live, follow, number, press

WITHOUT_POPOVERS = """
for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) {
  delete HTMLElement.prototype[name];
}"""
AS_A_HOME_SCREEN_APP = """
navigator.standalone = true;
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => (window.shared = [file.name, await file.text()]);
"""


@pytest.fixture
def cast(server):
    return Cast()


def test_without_popovers_a_panel_opens_stays_through_a_change_and_closes(cast, open_page, look):
    anna = open_page(cast.owner, phone=True)
    anna.add_init_script(WITHOUT_POPOVERS)
    anna.goto(cast.character.get_absolute_url())
    await_live(anna)
    expect(anna.locator(".panel:visible")).to_have_count(0)
    number(anna, "defence.normal").tap()
    panel = anna.locator(r".panel.\:popover-open")
    expect(panel).to_contain_text("Försvar")
    cast.give(fp=1)
    expect(number(anna, "improvement_points")).to_have_text("7")
    expect(panel).to_be_in_viewport()
    look(anna, "panel-without-popovers", full_page=False)
    press(panel, "Stäng")
    expect(anna.locator(".panel:visible")).to_have_count(0)


def test_a_tap_beside_a_panel_closes_it_and_nothing_else_where_the_browser_would_not(cast, open_page):
    anna = open_page(cast.owner, phone=True)
    anna.goto(cast.character.get_absolute_url())
    anna.evaluate("document.querySelectorAll('.panel').forEach((panel) => (panel.popover = 'manual'))")
    link = anna.locator(".top > a").bounding_box()
    number(anna, "defence.normal").tap()
    expect(anna.locator(".panel:visible")).to_have_count(1)
    anna.touchscreen.tap(link["x"] + 10, link["y"] + 10)
    expect(anna.locator(".panel:visible")).to_have_count(0)
    assert anna.evaluate("location.pathname") == cast.character.get_absolute_url()


def test_in_the_home_screen_app_a_download_goes_to_the_share_sheet(cast, open_page, look):
    anna = open_page(cast.owner, phone=True)
    anna.add_init_script(AS_A_HOME_SCREEN_APP)
    anna.goto(f"/characters/{cast.character.pk}/manage/")
    follow(anna, "Ladda ner")
    expect(anna.locator("#toasts")).to_contain_text("Filen är klar")
    look(anna, "file-ready", full_page=False)
    follow(anna, "Spara den")
    name, content = anna.wait_for_function("window.shared").json_value()
    assert (name.lower(), json.loads(content)["name"]) == ("aslaug.json", "Aslaug")

"""Live updates, second tabs, bad connections and double taps."""

import pytest
from playwright.sync_api import expect

from campaign.actions.invitations import invite
from characters.creation.actions import create_character
from tests.cast import BJORNULF, PASSWORD, Cast
from tests.journeys.pace import hurried
from tests.journeys.steps import await_live, number, press


@pytest.fixture
def cast(server):
    return Cast()


def begin_background(page, cast, text):
    page.goto(cast.character.get_absolute_url())
    page.click("#text-background summary")
    field = page.locator("#text-background textarea")
    field.fill(text)
    return field


def test_text_caret_and_focus_survive_an_award(cast, open_page):
    anna = open_page(cast.owner, phone=True)
    field = begin_background(anna, cast, "Född norr")
    for _ in "norr":
        anna.keyboard.press("ArrowLeft")
    cast.give(fp=6)
    expect(number(anna, "improvement_points")).to_have_text("12")
    anna.keyboard.type("i ")
    expect(field).to_have_value("Född i norr")
    expect(field).to_be_in_viewport()


def test_the_second_tab_to_save_sees_both_versions_and_keeps_both(cast, open_page, look):
    first = open_page(cast.owner, phone=True)
    second = first.context.new_page()
    theirs = begin_background(first, cast, "")
    mine = begin_background(second, cast, "Söder")
    theirs.fill("Norr")
    press(first, "Spara")
    saved = second.locator("#text-background > .prose")
    expect(saved).to_have_text("Norr")
    press(second, "Spara")
    expect(second.locator("#text-background .notice")).to_contain_text("Norr")
    expect(mine).to_have_value("Söder")
    expect(second.get_by_role("button", name="Behåll bara min")).to_be_in_viewport()
    look(second, "conflict", full_page=False)
    press(second, "Behåll båda")
    expect(saved).to_have_text("Norr Söder")


def test_a_page_catches_up_with_what_it_missed_and_says_when_it_is_offline(cast, open_page, look):
    anna = open_page(cast.owner, phone=True)
    # The page is drawn, but its script and so its socket come after the award.
    anna.route("**/live.js", lambda route: (cast.give(fp=1), route.continue_()), times=1)
    anna.goto(cast.character.get_absolute_url())
    expect(number(anna, "improvement_points")).to_have_text("7")

    anna.context.set_offline(True)
    for _ in range(5):
        cast.give(fp=1)
    expect(anna.locator("#offline")).to_be_visible()
    expect(number(anna, "improvement_points")).to_have_text("7")
    look(anna, "offline", full_page=False)
    anna.context.set_offline(False)
    expect(number(anna, "improvement_points")).to_have_text("12")
    expect(anna.locator("#offline")).to_be_hidden()


def test_a_double_tap_buys_once_and_a_lost_reply_is_safe_to_retry(cast, open_page):
    anna = open_page(cast.owner, phone=True)
    anna.goto(f"/characters/{cast.character.pk}/improve/")
    anna.dblclick("[value=defence]")
    expect(number(anna, "improvement_points")).to_have_text("5")

    anna.route("**/buy/", lambda route: (route.fetch(max_redirects=0), route.abort()), times=1)
    anna.click("[value=life]")
    expect(anna.locator(".problem")).to_be_visible()
    anna.click("[value=life]")
    expect(anna.locator(".problem")).to_be_hidden()
    assert [row.key for row in cast.fresh().bought] == ["defence", "life"]


def test_a_double_tap_on_joining_signs_up_once(cast, open_page):
    newcomer = open_page(phone=True)
    link = invite(cast.gm, "player", 1).get_absolute_url()
    newcomer.goto(link)
    newcomer.fill("[name=username]", "Nyss")
    newcomer.fill("[name=password]", PASSWORD)
    # A 204 leaves the page standing, as a slow reply does.
    newcomer.route(f"**{link}", lambda route: route.fulfill(status=204))
    newcomer.evaluate(
        "addEventListener('submit', (event) => (window.held ??= []).push(event.defaultPrevented))"
    )
    with hurried(newcomer):
        newcomer.dblclick("main .primary")
        newcomer.press("[name=password]", "Enter")
        assert newcomer.evaluate("held") == [False, True]


def test_a_character_who_arrives_while_the_gm_fills_in_an_award_moves_no_tick(cast, open_page):
    bjornulf = create_character(cast.other, "Björnulf", BJORNULF)
    gm = open_page(cast.gm)
    gm.goto(cast.campaign.get_absolute_url())
    await_live(gm)
    award = gm.locator("#award")
    award.get_by_label("Aslaug").uncheck()
    award.locator("[name=improvement]").fill("2")
    agda = create_character(cast.seat("Cecilia"), "Agda", BJORNULF)
    award.get_by_label("Agda").uncheck()
    expect(award.get_by_label("Aslaug")).not_to_be_checked()
    expect(award.get_by_label("Björnulf")).to_be_checked()
    press(award, "Dela ut")
    expect(award.locator("[name=improvement]")).to_have_value("0")
    assert [cast.fresh(each).build.points_received for each in (agda, cast.character, bjornulf)] == [6, 6, 8]

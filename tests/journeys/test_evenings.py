from playwright.sync_api import expect

from tests.cast import Cast
from tests.evenings.steps import url
from tests.journeys.steps import await_live, follow, press


def test_an_evening_is_planned_across_time_zones_answered_and_wrapped_up(open_page, look):
    cast = Cast()
    gm = open_page(cast.gm, language="en", timezone_id="Asia/Tokyo")
    player = open_page(cast.owner, phone=True, language="en", timezone_id="Asia/Dubai")
    player.goto(cast.campaign.get_absolute_url())
    await_live(player)
    gm.goto(url(cast, "list"))
    follow(gm, "Plan a game")
    gm.get_by_label("Starts at").fill("19:30")
    press(gm, "Save")

    expect(player.locator("#next-game time")).to_contain_text("14:30")
    press(player, "Coming")
    expect(gm.locator(".replied")).to_have_text("Coming: Anna")

    gm.locator(".when a").click()
    follow(gm, "Wrap up")
    gm.get_by_label("FP to each", exact=True).fill("6")
    expect(gm.get_by_label("FP to Aslaug")).to_have_attribute("placeholder", "6")
    gm.get_by_label("Recap").fill("We won.")
    gm.get_by_label("Coins").fill("12 ducats")
    press(gm, "Wrap up")
    expect(gm.locator("#loot .error")).to_contain_text("no coin “ducats”")
    gm.get_by_label("Coins").fill("12")
    press(gm, "Wrap up")

    expect(player.locator("#news")).to_contain_text("Aslaug has reached level 2!")
    expect(player.locator("#last-recap")).to_contain_text("We won.")
    look(player, "home-after-wrap-up")
    press(gm, "Undo the wrap-up")
    expect(player.locator("#last-recap")).to_have_count(0)

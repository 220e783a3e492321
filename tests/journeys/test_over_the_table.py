"""Nobody leaves the table all evening: tools, sheets and pages open over it."""

import pytest
from playwright.sync_api import expect

from characters.magic import prayers
from rolls.models import Attempt
from sessions.play import scenes, trials
from tests.cast import Cast
from tests.characters.casters import make_priest
from tests.journal.desk import Desk
from tests.journeys.steps import aim, at_table, await_live, dialog, follow, latest, press, tool
from tests.journeys.test_iphone import WITHOUT_POPOVERS
from tests.table.evening import Evening


@pytest.fixture
def evening(server, dice):
    return Evening(Cast(), dice)


def staying(page):
    page.evaluate("window.isTheSamePage = true")
    return page


def test_the_gms_tools_are_dialogs_that_remember(evening, open_page, look, dice):
    cast = evening.cast
    priest = make_priest(cast)
    Desk(cast).write("Vaktsalen", "Här bor [[Aslaug]].", to="gm")
    gm = staying(at_table(open_page, cast.gm))

    opposing = tool(gm, "Motstående test")
    press(opposing, "Slå")
    expect(opposing.locator(".problem")).to_contain_text("eller skriv ett namn")
    opposing.get_by_label("Namn").fill("Vakten")
    opposing.get_by_label("Justering").fill("+2")
    opposing.get_by_label("Hemligt").check()
    look(gm, "tools-opposed", full_page=False)
    dice[:] = [5, 19, 10]
    press(opposing, "Slå")
    expect(latest(gm)).to_contain_text(f"{priest.name} vinner. Vakten vinner över Aslaug")
    expect(tool(gm, "Motstående test").get_by_label("Namn")).to_have_value("Vakten")
    gm.keyboard.press("Escape")

    press(gm, "Dela ut")
    look(gm, "tools-awards", full_page=False)
    follow(gm, "Aslaug: Ge en sak")
    dialog(gm).get_by_label("Eget namn").fill("Rostig nyckel")
    look(gm, "tools-give", full_page=False)
    press(dialog(gm), "Spara")
    expect(gm.locator("#toasts")).to_contain_text("Rostig nyckel")

    follow(gm, "Fäst en sida")
    dialog(gm).get_by_label("Sida").select_option(label="Vaktsalen")
    press(dialog(gm), "Fäst")
    follow(gm.locator("#pinned"), "Aslaug")
    expect(gm.frame_locator("#overlay iframe").locator("h1")).to_have_text("Aslaug")
    look(gm, "tools-sheet", full_page=False)
    gm.keyboard.press("Escape")
    expect(gm.locator("iframe")).to_have_count(0)

    gm.locator(".figure a", has_text=priest.name).click()
    expect(gm.locator("#hand .name")).to_have_text(priest.name)
    prayers.pray(cast.owner, priest, "Låt bron hålla")
    look(gm, "tools-prayer", full_page=False)
    gm.locator("#stage .notice", has_text="Låt bron hålla").locator(".primary").click()
    expect(gm.locator("#stage")).not_to_contain_text("Låt bron hålla")

    gm.keyboard.press("Control+k")
    look(gm, "tools-keys", full_page=False)
    for words, title in (
        ("vaktsal", "Vaktsalen"),
        ("gelatin", "Gelatinkub"),
        ("skyddsslag", "Test och räddningsslag"),
    ):
        gm.keyboard.type(words)
        gm.locator("#found a").first.wait_for()
        gm.locator("#found a").first.click()
        expect(gm.locator("#overlay h2")).to_contain_text(title)
        press(gm.locator("#overlay"), "Stäng")
        gm.keyboard.press("Control+k")
    assert gm.evaluate("window.isTheSamePage")


def test_a_roll_on_the_sheet_closes_it_and_real_dice_get_a_pad(evening, open_page, look):
    cast = evening.cast
    cast.set_options(real_dice=True)
    tyra, troll = evening.hero(by=cast.other, using=["longsword"]), evening.foe()
    scenes.start_session(cast.gm)
    bertil = staying(at_table(open_page, cast.other, phone=True))
    press(bertil, "Meny")
    bertil.get_by_label("Jag slår riktiga tärningar").check()
    look(bertil, "over-menu", full_page=False)
    press(dialog(bertil), "Stäng")

    follow(bertil, "Blad: Tyra")
    bertil.evaluate("history.back()")
    expect(bertil.locator("iframe")).to_have_count(0)
    follow(bertil, "Blad: Tyra")
    sheet = bertil.frame_locator("#overlay iframe")
    expect(sheet.locator("body")).to_have_attribute("data-live", "on")
    look(bertil, "over-sheet", full_page=False)
    sheet.locator("[data-number='save.will']").click()
    press(sheet.locator("#pad"), "17")
    expect(bertil.locator("#latest")).to_contain_text("Tyra får 17")
    expect(bertil.locator("iframe")).to_have_count(0)

    evening.fight(tyra, troll)
    aim(bertil, "Troll")
    bertil.click("#strike")
    look(bertil, "over-pad", full_page=False)
    press(bertil.locator("#pad"), "20")
    bertil.locator("#next .primary", has_text="Skada").click()
    expect(bertil.locator("#pad-faces button")).to_have_count(8)
    press(bertil.locator("#pad"), "6")
    expect(bertil.locator("#latest")).to_contain_text("Perfekt! Troll 1 tar 6 i skada")
    assert [each.faces for each in Attempt.objects.filter(typed=True)] == [[17], [20], [6]]

    trials.request_test(cast.gm, [tyra.uid], "save.will")
    bertil.click("#next .primary")
    evening.dice[:] = [9]
    press(bertil, "Låt Dunkel slå")
    expect(bertil.locator("#latest")).to_contain_text("Tyra får 9")
    assert bertil.evaluate("window.isTheSamePage")


@pytest.mark.parametrize("polyfilled", [False, True])
def test_every_panel_opens_on_a_phone(evening, open_page, look, polyfilled):
    mage = evening.mage("magic_missile", "sleep", "light", using=["dagger"])
    evening.fight(mage, evening.cast.character, *evening.foes("Vätte", 4), dice=[20, 10, 5])
    gm = open_page(evening.gm, phone=True, viewport={"width": 360, "height": 640})
    if polyfilled:
        gm.add_init_script(WITHOUT_POPOVERS)
    gm.goto(f"/campaigns/{mage.campaign_id}/table/")
    await_live(gm)
    ways = "attack", "powers", "powers effect-magic_missile", "powers effect-sleep", "tests", "ask", "talk"
    for way in *ways, "tools", "tools awards", "tools screen", "order", "manoeuvres", "menu palette":
        for panel in way.split():
            gm.locator(f"[popovertarget={panel}]:visible").first.tap()
        expect(gm.locator(f"#{panel} > header")).to_be_in_viewport(ratio=1)
        look(gm, f"panel-{panel}{'-polyfilled' * polyfilled}", full_page=False)
        gm.touchscreen.tap(180, 10)
        expect(gm.locator(".panel:visible")).to_have_count(0)


def test_the_feed_is_pulled_up_and_the_latest_test_stays_at_hand(evening, open_page):
    anna = at_table(open_page, evening.anna, phone=True)
    anna.click("#dock [popovertarget=tests]")
    evening.dice[:] = [9]
    anna.click("#tests [value='action.bluff']")
    anna.reload()
    expect(anna.locator("#next .test > span")).to_have_text(["Upptäcka", "Leta", "Bluffa"])

    touch, box = anna.context.new_cdp_session(anna), anna.locator("#latest").bounding_box()
    for kind, rise in ("touchStart", 0), ("touchMove", 30), ("touchMove", 90), ("touchEnd", None):
        points = [] if rise is None else [{"x": 100, "y": box["y"] + 30 - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(anna.locator("#chat-text")).to_be_in_viewport()

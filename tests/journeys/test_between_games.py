"""A GM at a desk and a player on a phone keep a campaign going from one game to the next."""

from playwright.sync_api import expect

from characters.gear.shop import buy_kit
from monsters.actions.encounters import add_monsters
from tests.cast import Cast
from tests.characters.casters import make_mage
from tests.journal.desk import Desk, photo
from tests.journeys.steps import await_live, follow, press, talking


def test_between_games(open_page, look):
    cast = Cast()
    for character in cast.character, make_mage(cast):
        buy_kit(cast.owner, character)
    gm = open_page(cast.gm, language="en", timezone_id="Asia/Tokyo")
    anna = open_page(cast.owner, phone=True, language="en", timezone_id="Asia/Dubai")
    gm.goto(cast.campaign.get_absolute_url())
    for step in (plan, forecast, play_and_wrap_up, write_and_reveal, search_and_edit, view_as, lend, retire):
        anna.goto(cast.campaign.get_absolute_url())
        await_live(anna)
        step(cast, gm, anna)
        look(anna, f"between-{step.__name__}")
    remove(cast, gm, anna)


def open_more(page, name):
    follow(page.locator(".tabs"), "More")
    follow(page.locator("main"), name)


def plan(cast, gm, anna):
    open_more(gm, "Game sessions")
    follow(gm, "Plan a game")
    gm.get_by_label("Starts at").fill("19:30")
    press(gm, "Save")
    expect(anna.locator("#next-game time")).to_contain_text("14:30")  # Dubai is five hours behind Tokyo.
    press(anna, "Coming")
    expect(gm.locator(".replied")).to_have_text("Coming: Anna")


def forecast(cast, gm, anna):
    gm.goto(add_monsters(cast.gm, None, "vatte", 1, roll_life=False).get_absolute_url())
    expect(gm.locator("#by-points")).to_contain_text("foes have 2.")
    against_one = gm.locator("#won b").inner_text()

    held = []
    gm.route("**/forecast/", lambda route: held.append(route))
    gm.fill("[name=q]", "vätte")
    gm.fill("#add-vatte [name=count]", "3")
    with gm.expect_request("**/forecast/"):
        gm.click("#add-vatte button")
    expect(gm.locator("#foes li")).to_have_count(4)
    expect(gm.locator("#won b")).to_have_text(against_one)  # The last result stays meanwhile.
    held[0].continue_()
    expect(gm.locator("#by-points")).to_contain_text("foes have 8.")
    gm.unroute("**/forecast/")
    expect(gm.locator("#won b")).not_to_have_text(against_one)


def play_and_wrap_up(cast, gm, anna):
    for page in gm, anna:
        page.click(".tabs [href$='/table/']")
        await_live(page)
    press(gm, "Start the session")
    talking(anna).fill("#chat-text", "/r 2t6 Dyrkar låset")
    anna.keyboard.press("Enter")
    expect(gm.locator("main")).to_contain_text("Dyrkar låset")
    anna.keyboard.press("Escape")
    for page in gm, anna:
        follow(page, "Leave the table")

    open_more(gm, "Game sessions")
    gm.locator(".when a").click()
    follow(gm, "Already played?")
    gm.get_by_label("FP to each", exact=True).fill("6")
    expect(gm.get_by_label("FP to Aslaug")).to_have_attribute("placeholder", "6")
    gm.get_by_label("Recap").fill("We won.")
    gm.get_by_label("Coins").fill("12 ducats")
    press(gm, "Wrap up")
    expect(gm.locator("#loot .error")).to_contain_text("no coin “ducats”")
    gm.get_by_label("Coins").fill("12")
    press(gm, "Wrap up")
    expect(gm.locator(".problem")).to_contain_text("marks it as already played")
    press(gm, "Do it anyway")
    expect(anna.locator("main")).to_contain_text("Aslaug has reached level 2!")
    expect(anna.locator("#last-recap")).to_contain_text("We won.")
    press(gm, "Undo the wrap-up")
    expect(anna.locator("#last-recap")).to_have_count(0)


def write_and_reveal(cast, gm, anna):
    anna.click(".tabs [href$='/table/']")
    follow(gm.locator(".tabs"), "Journal")
    gm.locator("a[href*='/journal/new/']").first.click()
    gm.fill("[name=title]", "Tornet")
    gm.fill("[name=text]", "Här såg [[Aslaug]] **vättarna**.")
    gm.fill("[name=gm_text]", "Lindormen sover")
    press(gm, "Preview")
    expect(gm.locator("#preview strong")).to_have_text("vättarna")
    press(gm, "Save")

    press(gm, "Pictures")
    gm.set_input_files("[name=picture]", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo()})
    press(gm, "Add a picture")
    expect(gm.locator("figure img")).to_have_js_property("naturalWidth", 40)
    expect(anna.locator("main")).not_to_contain_text("Tornet")
    press(gm, "Show everyone at the table")
    expect(anna.locator("main")).to_contain_text("Tornet")
    press(gm, "Readers")
    gm.get_by_label("may also edit").check()
    gm.locator("#sharing .primary").click()
    expect(gm.locator("#sharing")).to_be_hidden()


def find(page, words, marked):
    follow(page, "Search the campaign")
    page.fill("[name=q]", words)
    page.keyboard.press("Enter")
    page.locator("#found-pages mark", has_text=marked).click()


def search_and_edit(cast, gm, anna):
    for page in gm, anna:
        find(page, "VÄTTE", "vättarna")
    expect(gm.locator("article")).to_contain_text("Lindormen")
    expect(anna.locator("article")).not_to_contain_text("Lindormen")
    for page, text in ((gm, "SL skrev"), (anna, "Anna skrev")):
        follow(page, "Edit")
        page.fill("[name=text]", text)
    press(gm, "Save")
    expect(gm.locator("article")).to_contain_text("SL skrev")
    press(anna, "Save")
    expect(anna.locator("main .notice")).to_contain_text("SL skrev")
    press(anna, "Keep both")
    expect(gm.locator("article > .markdown p")).to_have_text(["SL skrev", "Anna skrev"])


def view_as(cast, gm, anna):
    other_tab = gm.context.new_page()
    other_tab.goto(cast.campaign.pages.get().get_absolute_url())
    await_live(other_tab)
    open_more(gm, "View as a player")
    gm.click(f"[name=member][value='{cast.owner.pk}']")
    expect(gm.locator("#viewing-as")).to_contain_text("Anna")
    gm.goto(other_tab.url)
    Desk(cast).edit(cast.campaign.pages.get(), text="Rasat")
    for tab in gm, other_tab:
        expect(tab.locator("article .markdown")).to_have_text(["Rasat"])
    other_tab.close()
    press(gm, "Back to GM")
    expect(gm.locator(".gm-part")).to_contain_text("Lindormen")


def lend(cast, gm, anna):
    follow(gm.locator(".tabs"), "Party")
    anna.goto(f"{cast.character.get_absolute_url()}manage/")
    anna.get_by_role("link", name="Lend for an evening").click()
    anna.get_by_label("Bertil").check()
    press(anna, "Lend")
    expect(anna.locator(".identity")).to_be_visible()
    expect(gm.locator(".party")).to_contain_text("Bertil")


def retire(cast, gm, anna):
    anna.goto(f"{cast.character.get_absolute_url()}manage/")
    anna.get_by_role("link", name="To the hall of memory").click()
    anna.get_by_label("Words to remember").fill("Hon gick alltid först genom dörren.")
    press(anna, "To the hall of memory")
    expect(gm.locator(".party")).not_to_contain_text("Aslaug")

    open_more(gm, "Hall of memory")
    expect(gm.locator("main")).to_contain_text("Hon gick alltid först")
    gm.get_by_role("link", name="Offer a replacement").click()
    gm.get_by_label("FP to start with").fill("12")
    press(gm, "Offer a replacement")
    follow(anna, "Make the replacement")
    anna.fill("[name=name]", "Tova")
    anna.fill("[name=strength]", "3")
    press(anna, "Create the character")
    expect(anna.locator(".identity")).to_contain_text("Level 2")


def remove(cast, gm, anna):
    open_more(gm, "Members")
    gm.get_by_role("link", name=": Anna").click()
    press(gm, "Remove Anna")
    gm.get_by_label("What becomes of").select_option(str(cast.other.pk))
    press(gm, "Yes, remove")
    expect(gm.locator(f"#member-{cast.other.pk}")).to_contain_text("Tova")
    expect(anna.get_by_role("heading", name="Tova")).to_have_count(0)

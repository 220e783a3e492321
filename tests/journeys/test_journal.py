from playwright.sync_api import expect

from tests.cast import Cast
from tests.journal.desk import Desk, photo


def test_a_page_is_written_shared_found_and_edited_by_two_at_once(open_page, look):
    cast = Cast()
    desk = Desk(cast)
    gm, player = open_page(cast.gm, language="en"), open_page(cast.owner, phone=True, language="en")
    player.goto(desk.url("journal:index"))
    gm.goto(desk.url("journal:new"))
    gm.fill("[name=title]", "Tornet")
    gm.fill("[name=text]", "Här såg [[Aslaug]] **vättarna**.")
    gm.fill("[name=gm_text]", "Lindormen sover")
    gm.get_by_role("button", name="Preview").click()
    expect(gm.locator("#preview strong")).to_have_text("vättarna")
    gm.get_by_role("button", name="Save").click()

    gm.get_by_role("button", name="Pictures").click()
    gm.set_input_files("[name=picture]", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo()})
    gm.get_by_role("button", name="Add a picture").click()
    expect(gm.locator("figure img")).to_have_js_property("naturalWidth", 40)
    gm.get_by_role("button", name="Readers").click()
    gm.get_by_label("Everyone").check()
    gm.get_by_label("may also edit").check()
    gm.locator("#sharing .primary").click()
    expect(player.locator("#pages")).to_contain_text("Tornet")

    player.get_by_role("link", name="Search the campaign").click()
    player.fill("[name=q]", "VÄTTE")
    player.keyboard.press("Enter")
    player.locator("mark", has_text="vättarna").click()
    expect(player.locator("article")).not_to_contain_text("Lindormen")
    for page, text in ((gm, "SL skrev"), (player, "Anna skrev")):
        page.get_by_role("link", name="Edit").click()
        page.fill("[name=text]", text)
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("article")).to_contain_text("SL skrev")
    player.get_by_role("button", name="Save").click()
    expect(player.locator(".notice")).to_contain_text("SL skrev")
    look(player, "journal-conflict")
    player.get_by_role("button", name="Keep both").click()
    expect(gm.locator("article > .markdown p")).to_have_text(["SL skrev", "Anna skrev"])


def test_the_gm_follows_along_live_as_a_player_and_leaves_again(open_page, look):
    cast = Cast()
    desk = Desk(cast)
    page = desk.write("Tornet", "Högt", "Ihåligt")
    for number in range(3):
        desk.write(f"Hemlighet {number}", to="gm")
    gm = open_page(cast.gm, phone=True)
    other_tab = gm.context.new_page()
    other_tab.goto(page.get_absolute_url())
    gm.goto(desk.url("campaign:view_as"))
    look(gm, "view-as-choice")
    gm.click(f"[name=member][value='{cast.owner.pk}']")
    expect(gm.locator("#viewing-as")).to_contain_text("Anna")
    gm.goto(page.get_absolute_url())
    desk.edit(page, text="Rasat")
    for tab in (gm, other_tab):
        expect(tab.locator("article .markdown")).to_have_text(["Rasat"])
    look(gm, "view-as")
    gm.click("#viewing-as button")
    expect(gm.locator(".gm-part")).to_contain_text("Ihåligt")

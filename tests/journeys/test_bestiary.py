"""A GM on a phone gets tonight's foes ready, while a player's open page learns nothing of it."""

import json

from playwright.sync_api import expect

from tests.cast import Cast
from tests.monsters.foes import EMBER_FAN, MOSS_BRUTE, spreadsheet


def build_a_monster(gm, look):
    gm.get_by_role("link", name="Monster").click()
    look(gm, "bestiary")
    gm.fill("[name=q]", "VÄTTE")
    expect(gm.locator("#included li b").first).to_have_text("Illvätte")
    gm.get_by_role("link", name="Vättekämpe").click()
    look(gm, "monster")
    gm.get_by_role("link", name="Bygg vidare").click()
    expect(gm.locator("[data-points]")).to_have_text("9 FP")
    expect(gm.locator("#tally")).to_contain_text("Sällskapet: 6 FP")
    gm.fill("[name=name]", "Gruvans fasa")
    gm.fill("[name=stated-combat_value]", "8")
    expect(gm.locator("[data-points]")).to_have_text("12 FP")
    gm.click("#attacks-0 summary")
    gm.fill("[name=attacks-0-name]", "Bett")
    gm.fill("[name=attacks-0-damage]", "1t")
    gm.click(".tally .primary")
    expect(gm.locator("#attacks-0 .error")).to_contain_text("går inte att läsa som tärningar")
    gm.fill("[name=attacks-0-damage]", "1t6")
    look(gm, "builder")
    gm.click(".tally .primary")
    expect(gm.locator("h1")).to_have_text("Gruvans fasa")
    expect(gm.locator("#attacks .line").first).to_contain_text("Bett +9 1t6")


def paste_and_correct(gm, look):
    gm.get_by_role("link", name="Från d20").click()
    gm.fill("[name=text]", MOSS_BRUTE)
    look(gm, "convert")
    gm.get_by_role("button", name="Förhandsgranska").click()
    expect(gm.locator(".remarks")).to_contain_text("Vilja")
    look(gm, "preview")
    gm.get_by_role("link", name="Rätta: Moss Brute").click()
    expect(gm.locator(".remarked:has([name=stated-save-will]) .remarks")).to_be_visible()
    look(gm, "correct")
    gm.fill("[name=stated-save-will]", "3")
    gm.click(".tally .primary")
    gm.get_by_role("button", name="Spara de valda").click()
    expect(gm.locator("#own")).to_contain_text("Moss Brute")


def upload_and_choose(gm):
    gm.get_by_role("link", name="Från d20").click()
    names = [f"Padda {n:02}" for n in range(52)]
    gm.set_input_files(
        "[name=file]", {"name": "p.csv", "mimeType": "text/csv", "buffer": spreadsheet(*names).encode()}
    )
    gm.get_by_role("button", name="Förhandsgranska").click()
    gm.get_by_role("button", name="Välj bort dem").click()
    expect(gm.locator("#kept")).to_have_text("0 av 52 valda")
    gm.get_by_role("checkbox", name="Padda 01").check()
    expect(gm.locator("#kept")).to_have_text("1 av 52 valda")
    gm.get_by_role("link", name="Nästa sida").click()
    gm.get_by_role("checkbox", name="Padda 51").check()
    gm.get_by_role("button", name="Spara de valda").click()
    expect(gm.locator("#own li a > span:first-child b")).to_have_text(
        ["Gruvans fasa", "Moss Brute", "Padda 01", "Padda 51"]
    )


def prepare_an_encounter(gm, look):
    gm.get_by_role("link", name="Drabbningar").click()
    gm.get_by_role("button", name="Ny drabbning").click()
    gm.fill("#new [name=name]", "Bakhållet")
    gm.click("#new .primary")
    gm.fill("[name=q]", "vätte")
    gm.fill("#add-vatte [name=count]", "6")
    gm.click("#add-vatte button")
    expect(gm.locator("#foes li")).to_have_count(6)
    gm.click("#add-illvatte button")
    expect(gm.locator("#foes li b")).to_have_text(["Illvätte 1", *(f"Vätte {n}" for n in range(1, 7))])
    expect(gm.locator("#foes h2")).to_have_text("7 varelser · 24 FP")
    look(gm, "encounter")
    gm.get_by_role("link", name="Illvätte 1").click()
    gm.get_by_role("button", name="Ändra").click()
    gm.fill("#edit [name=name]", "Grymnäbb")
    gm.click("#edit .primary")
    expect(gm.locator("h1")).to_have_text("Grymnäbb")
    look(gm, "individual")
    gm.get_by_role("link", name="Drabbningar").click()
    expect(gm.locator("#npcs")).to_contain_text("Grymnäbb")
    look(gm, "encounters")


def test_a_gm_gets_tonights_foes_ready_unseen(open_page, look):
    cast = Cast()
    gm, player = open_page(cast.gm, phone=True), open_page(cast.owner, phone=True)
    signals = []
    player.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda frame: signals.append(json.loads(frame))),
    )
    for page in gm, player:
        page.goto(cast.campaign.get_absolute_url())
    expect(player.locator("body")).to_have_attribute("data-live", "on")
    expect(player.get_by_role("link", name="Monster")).to_have_count(0)

    build_a_monster(gm, look)
    paste_and_correct(gm, look)
    upload_and_choose(gm)
    prepare_an_encounter(gm, look)

    gm.get_by_role("link", name="Bestiarium").click()
    gm.get_by_role("link", name="Gruvans fasa").click()
    gm.get_by_role("button", name="Visa för spelarna").click()
    gm.click("#reveal .primary")
    expect(player.locator("#revealed h3")).to_have_text(["Gruvans fasa"])
    look(player, "revealed")
    # The greeting and the revelation, with no gap between them.
    assert [signal["revision"] - signals[0]["revision"] for signal in signals] == [0, 1]
    assert not [
        word for word in ("Moss", "Padda", "Bakhållet", "Grymnäbb", "Bett") if word in player.content()
    ]

    gm.get_by_role("link", name="Från d20").click()
    gm.get_by_role("link", name="Formel eller knep från 3.5").click()
    gm.fill("[name=text]", EMBER_FAN)
    gm.get_by_role("button", name="Förhandsgranska").click()
    expect(gm.locator(".remarked:has([name=grade])")).to_contain_text("Nivån skiljer sig")
    look(gm, "spell")
    gm.get_by_role("button", name="Spara som husregel").click()
    expect(gm.locator("#toasts")).to_contain_text("Ny husregel: Ember Fan")

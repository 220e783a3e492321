"""A GM and two players, each in a browser of their own, from sign-up to the first level."""

import re

import pytest
from playwright.sync_api import expect

from tests.cast import ASLAUG, BJORNULF, PASSWORD
from tests.journeys.steps import await_live, follow, number, press


@pytest.fixture
def group(open_page):
    return open_page(), open_page(phone=True), open_page(color_scheme="dark")


def test_a_group_runs_its_first_evening(group, dice, look):
    gm, anna, bertil = group
    link = the_gm_founds_a_campaign_and_invites(gm, look)
    anna_makes_a_warrior_on_her_phone(anna, link, dice, look)
    bertil_chooses_freely_and_undoes_a_slip(bertil, link, look)
    anna_takes_up_armour_and_a_sword(anna, dice, look)
    the_gm_awards_and_both_see_it_at_once(gm, anna, bertil, look)
    anna_is_hurt_spends_fate_and_improves(anna, dice, look)
    the_gm_reverses_an_award_where_it_is_unspent(gm, bertil, look)
    bertil_claims_a_character_from_paper(gm, bertil, look)


def sign_up(page, name, button):
    page.get_by_label("Användarnamn").fill(name)
    page.get_by_label("Lösenord", exact=True).fill(PASSWORD)
    press(page, button)


def describe(page, name, attributes):
    page.get_by_label("Namn", exact=True).fill(name)
    for key, value in attributes.items():
        page.fill(f"[name={key}]", str(value))


def buy(page, code):
    left = number(page, "improvement_points").inner_text()
    page.click(f"button[value='{code}']")
    expect(number(page, "improvement_points")).not_to_have_text(left)


def card(page, name):
    return page.locator(".party-card", has_text=name)


def the_gm_founds_a_campaign_and_invites(gm, look):
    gm.goto("/")
    look(gm, "welcome")
    follow(gm, "Skapa ett konto")
    sign_up(gm, "Gunnar", "Skapa kontot")
    follow(gm, "Ny kampanj")
    gm.get_by_label("Kampanjens namn").fill("Lindormens torn")
    look(gm, "new-campaign")
    press(gm, "Skapa kampanjen")
    expect(gm.locator("h1")).to_have_text("Lindormens torn")
    look(gm, "empty-party")
    follow(gm, "Mer")
    follow(gm, "Deltagare")
    press(gm, "Skapa länk")
    link = gm.locator(".invitation input[readonly]").input_value()
    expect(gm.locator(".invitation .qr")).to_be_visible()
    look(gm, "members")
    follow(gm, "Sällskap")
    return link


def anna_makes_a_warrior_on_her_phone(anna, link, dice, look):
    anna.goto(link)
    look(anna, "join")
    sign_up(anna, "Anna", "Skapa konto och gå med")
    follow(anna, "Bygg fritt")
    describe(anna, "Aslaug", ASLAUG | {"wisdom": 0})
    expect(anna.locator(".sum output")).to_have_text("+4")
    anna.check("[value=warrior]")
    anna.select_option("[name=warrior_melee]", "weapon_training:longsword")
    press(anna, "Skapa figuren")
    expect(anna.locator(".problem")).to_have_text("Egenskapernas summa är +4 men ska vara +3.")
    look(anna, "new-character")
    press(anna, "Sänk Visdom")
    expect(anna.locator(".sum output")).to_have_text("+3")
    dice.append(4)
    press(anna, "Skapa figuren")
    expect(anna.locator("h1")).to_have_text("Aslaug")
    expect(number(anna, "stamina")).to_have_text("6/6")
    number(anna, "life").click()
    expect(anna.locator(":popover-open td")).to_have_text(["5", "+2", "7"])
    look(anna, "breakdown", full_page=False)
    press(anna, "Stäng")


def bertil_chooses_freely_and_undoes_a_slip(bertil, link, look):
    bertil.goto(link)
    sign_up(bertil, "Bertil", "Skapa konto och gå med")
    follow(bertil, "Bygg fritt")
    describe(bertil, "Björnulf", BJORNULF)
    press(bertil, "Skapa figuren")
    expect(bertil.locator("#offer-defence")).to_contain_text("Försvar 12 → 13")
    buy(bertil, "defence")
    buy(bertil, "life")
    look(bertil, "improve")
    bertil.locator(".purse-bar button").click()
    expect(number(bertil, "improvement_points")).to_have_text("5")
    follow(bertil, "Blad")
    expect(number(bertil, "defence.normal")).to_have_text("13")
    expect(number(bertil, "life")).to_have_text("6/6")


def anna_takes_up_armour_and_a_sword(anna, dice, look):
    anna.click("#main a[href$='/shop/']")
    dice.extend([4, 4, 4])
    anna.click("#starting-gold .primary")
    for shelf, ware, left in (("armour", "scale", "70 gp"), ("weapons", "longsword", "55 gp")):
        anna.click(f"#shelf-{shelf} summary")
        anna.click(f"#ware-{shelf}-{ware} button")
        expect(number(anna, "purse")).to_have_text(left)
    follow(anna, "Blad")
    expect(number(anna, "defence.normal")).to_have_text("14")
    expect(anna.get_by_role("button", name="Långsvärd")).to_have_text(re.compile(r"\+3\s+1t8\+2"))


def the_gm_awards_and_both_see_it_at_once(gm, anna, bertil, look):
    award = gm.locator("#award")
    expect(award.get_by_label("Björnulf")).to_be_checked()
    award.locator("[name=improvement]").fill("6")
    award.locator("[name=fate]").fill("1")
    award.locator("[name=reason]").fill("Trollet föll")
    press(award, "Dela ut")
    for player, name, points in ((anna, "Aslaug", "6"), (bertil, "Björnulf", "11")):
        expect(player.locator(".news h2")).to_have_text(f"{name} har nått grad 2!")
        expect(player.locator(".news")).to_contain_text("Trollet föll")
        expect(number(player, "improvement_points")).to_have_text(points)
    expect(award.locator("[name=reason]")).to_be_empty()
    look(gm, "party")
    look(anna, "level-up")
    look(bertil, "sheet")
    press(anna, "Uppfattat")
    expect(anna.locator(".news")).to_be_hidden()


def anna_is_hurt_spends_fate_and_improves(anna, dice, look):
    press(anna, "Ta skada")
    anna.fill("#damage [name=amount]", "8")
    press(anna, "För in skadan")
    expect(number(anna, "life")).to_have_text("5/7")
    number(anna, "fate_points").click()
    anna.fill("#fate [name=note]", "Trollets hugg")
    press(anna, "Offra ett ödespoäng")
    expect(number(anna, "fate_points")).to_have_text("0")
    expect(anna.locator("#fate")).to_be_hidden()
    for which, text in (("personality", "Tystlåten"), ("notes", "Jag stal ringen")):
        anna.click(f"#text-{which} summary")
        anna.fill(f"#text-{which} textarea", text)
        press(anna, "Spara")
        expect(anna.locator(f"#text-{which} .prose")).to_have_text(text)
        expect(anna.locator(f"#text-{which} textarea")).to_be_hidden()

    follow(anna, "Förbättra")
    dice.append(5)
    buy(anna, "stamina")
    look(anna, "improve-phone")
    follow(anna, "Historik")
    expect(anna.locator(".log li").first).to_contain_text("En tärning är slagen")
    expect(anna.locator(".log")).to_contain_text("Trollets hugg")
    look(anna, "history")


def the_gm_reverses_an_award_where_it_is_unspent(gm, bertil, look):
    def undo_the_award():
        follow(gm, "Historik")
        gm.locator(".log li", has_text="Trollet föll").get_by_role("button", name="Ångra:").click()

    expect(card(gm, "Aslaug")).to_contain_text("Sårad")
    follow(gm, "Aslaug")
    expect(gm.locator("#text-personality .prose")).to_have_text("Tystlåten")
    assert "stal ringen" not in gm.content()
    undo_the_award()
    expect(gm.locator(".problem")).to_contain_text("Ångra först det som de användes till.")
    look(gm, "reversal-refused")
    follow(gm, "Lindormens torn")
    follow(gm, "Björnulf")
    undo_the_award()
    expect(number(bertil, "improvement_points")).to_have_text("5")
    expect(bertil.locator(".identity")).to_contain_text("Grad 1")
    follow(gm, "Lindormens torn")


def bertil_claims_a_character_from_paper(gm, bertil, look):
    follow(gm, "Från papper")
    describe(gm, "Ärla", ASLAUG)
    gm.fill("[name=guest_name]", "Moa")
    gm.fill("[name=points_received]", "13")
    look(gm, "from-paper")
    press(gm, "Skapa figuren")
    gm.fill("[name=die]", "6")
    buy(gm, "stamina")
    follow(gm, "Mer")
    gm.click("#correction summary")
    press(gm, "Sänk Fysik")
    press(gm, "Höj Visdom")
    look(gm, "manage")
    press(gm.locator("#correction"), "Spara")
    expect(gm.locator("#toasts")).to_contain_text("Rättade startvärdena")
    follow(gm, "Lindormens torn")
    await_live(gm)

    follow(bertil, "Lindormens torn")
    press(bertil, "Ta över: Ärla")
    expect(number(bertil, "stamina")).to_have_text("7/7")
    expect(bertil.locator(".identity")).not_to_contain_text("SL")

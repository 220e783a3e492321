"""A GM and three players, two of them on phones, play a fight."""

from playwright.sync_api import expect

from characters.creation.actions import create_character
from characters.gear.shop import buy_item
from tests.cast import BJORNULF, Cast, attributes
from tests.journeys.steps import aim, await_live, dialog, follow, latest, press, tool


def roll(page, words):
    return page.locator(".roll", has_text=words).first


def own(page, number):
    return page.locator(f".hand [data-number={number}]")


def test_a_whole_fight_with_fate_a_hero_point_and_a_sleeping_phone(open_page, look, dice):
    cast = Cast()
    cast.set_options(hero_points=True)
    third = cast.seat("Cecilia")
    create_character(cast.other, "Björnulf", BJORNULF)
    create_character(third, "Ärla", attributes(intelligence=3), archetype="mage")
    cast.buy("weapon_training:longsword")
    cast.give(fate=2)
    buy_item(cast.gm, cast.character, "weapons", "longsword", gift=True)
    table = f"/campaigns/{cast.campaign.pk}/table/"
    gm, anna, bertil = (
        open_page(cast.gm),
        open_page(cast.owner, phone=True),
        open_page(cast.other, phone=True),
    )
    cecilia, tv = open_page(third), open_page(cast.gm)
    for page in gm, anna, bertil, cecilia:
        page.goto(table)
        await_live(page)
    tv.goto(table + "display/")
    gm.evaluate("window.isTheSamePage = true")
    press(gm, "Starta spelmötet")
    expect(gm.locator("#present")).to_have_text("Här: Anna, Bertil, Cecilia, Gunnar")

    # One tap on the sheet rolls: 14 and Styrka +2.
    anna.goto(cast.character.get_absolute_url())
    dice += [14]
    anna.locator("[data-number='action.climb']").click()
    expect(roll(anna, "Aslaug: Klättra").locator(".total")).to_have_text("16")
    await_live(anna)

    # Björnulf has Upptäcka +1, so DC 12 needs an 11: even odds. A hero point turns his 9.
    asking = gm.locator("#ask")
    asking.get_by_label("Aslaug").uncheck()
    asking.get_by_label("Ärla").uncheck()
    asking.get_by_label("SG", exact=True).fill("12")
    asking.locator(".primary").click()
    expect(bertil.locator("#next")).to_contain_text("SL ber om Upptäcka 50 % chans")
    dice += [9, 4]
    bertil.click("#next .primary")
    expect(bertil.locator("#latest")).to_contain_text("Björnulf misslyckas med Upptäcka")
    press(bertil, "Förstärk")
    expect(latest(cecilia)).to_contain_text("Björnulf använde ett hjältepoäng")
    expect(cecilia.locator(".event.good")).to_contain_text("Björnulf lyckas med Upptäcka")
    expect(own(bertil, "hero_points")).to_have_text("4")

    # The troll's life, 5t8+10, and then the initiatives: Aslaug, Björnulf, Ärla and the troll.
    follow(gm, "Starta strid")
    gm.get_by_label("Monster ur bestiariet").select_option("troll")
    look(gm, "night-start-fight")
    dice += [4, 4, 4, 4, 5, 15, 5, 2, 20]
    press(gm, "Slå turordning")
    expect(anna.locator("#turn")).to_contain_text("Trollet")

    # 12 + 7 hits her defence of 10, and 2t6+4 takes her from 7 life to −5. The save, 3 + 2 − 5, fails.
    aim(gm, "Aslaug")
    expect(gm.locator("#strike")).to_contain_text("90 %")
    dice += [12, 4, 4, 3]
    gm.click("#strike")
    expect(own(anna, "life")).to_have_text("−5/7")
    look(anna, "night-death-save", full_page=False)
    anna.locator("#next .primary", has_text="Tålighetsslag").click()
    expect(tv.locator(".outcome")).to_have_text("Aslaug dör")
    for page in gm, bertil, cecilia, tv:
        expect(page.locator(".figure", has_text="Aslaug")).to_contain_text("Död")

    # Fate has the troll's attack made again: 2 + 7 misses.
    dice += [2]
    anna.click("#latest .told")
    look(anna, "night-sums", full_page=False)
    press(roll(anna, "Rotvälta"), "Slå om")
    press(dialog(anna), "Stäng")
    expect(tv.locator(".telling")).to_contain_text("Trollet missar Aslaug")
    for page in gm, anna, bertil, cecilia:
        expect(page.locator(".figure", has_text="Aslaug")).to_have_text("Aslaug 7/7")
        expect(roll(page, "Rotvälta").locator(".verdict")).to_have_text("Miss")
    expect(own(anna, "fate_points")).to_have_text("1")

    # Her own 11 + 2 waits, since the troll's defence is secret. Boosted by 3 it beats the 15.
    press(gm, "Nästa drag")
    expect(anna.locator("#turn")).to_contain_text("Din tur!")
    dice += [11]
    anna.click("#strike")  # There is only one foe.
    swing = roll(anna, "Långsvärd")
    expect(anna.locator("#next .primary")).to_contain_text("Behåll")
    expect(swing.locator(".verdict")).to_have_count(0)
    look(anna, "night-choice", full_page=False)
    dice += [3, 5]
    press(anna, "Förstärk")
    expect(gm.locator(".figure", has_text="Trollet")).to_have_text("Trollet 24/31")
    for page in anna, tv:
        expect(page.locator(".figure", has_text="Trollet")).to_contain_text("Trollet Sårad")

    # Bertil's phone sleeps while six vättar arrive, next after Björnulf in the order, and all attack.
    bertil.context.set_offline(True)
    expect(bertil.locator("#offline")).to_be_visible()
    press(anna, "Klar")
    expect(gm.locator("#turn")).to_contain_text("Björnulf")
    follow(gm, "Fler fiender")
    dialog(gm).get_by_label("Monster ur bestiariet").select_option("vatte")
    gm.get_by_label("Antal").fill("6")
    dice += [5] * 6 + [1]
    press(dialog(gm), "Slå turordning")
    expect(gm.locator("#turn")).to_contain_text("Björnulf")
    press(gm, "Nästa drag")
    expect(gm.locator("#turn")).to_contain_text("Vätte ×6")
    aim(gm, "Aslaug", "Björnulf")
    dice += [2, 18, 3, 3, 4, 5, 6]
    gm.click("#strike")
    expect(latest(gm)).to_contain_text("Sex vättar anfaller Aslaug och Björnulf. 1 av 6 träffar")
    expect(gm.locator(".figure", has_text="Björnulf")).to_have_text("Björnulf 3/6")
    cecilia.get_by_label("Meddelande").fill("Spring!")
    press(cecilia, "Skicka")
    bertil.context.set_offline(False)
    expect(own(bertil, "life")).to_have_text("3/6")
    expect(bertil.locator("#feed")).to_contain_text("Spring!")
    expect(bertil.locator("#offline")).to_be_hidden()
    for page, name in (gm, "gm"), (cecilia, "desktop"), (tv, "display"):
        look(page, f"night-{name}")

    tool(gm, "Avsluta striden")
    press(gm, "Ja, avsluta striden")
    expect(anna.locator("#strip")).to_have_count(0)
    expect(anna.locator(".fate")).to_have_count(0)
    assert gm.evaluate("window.isTheSamePage")
    assert not dice

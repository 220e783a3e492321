"""A GM and three players, two of them on phones, play a fight."""

from playwright.sync_api import expect

from characters.creation.actions import create_character
from characters.gear.shop import buy_item
from tests.cast import BJORNULF, Cast, attributes
from tests.journeys.steps import await_live, follow, press


def roll(page, words):
    return page.locator(".roll", has_text=words).first


def own(page, number):
    return page.locator(f".hand [data-number={number}]")


def aim(page, *names):
    for name in names:
        page.locator(".attack .chip", has_text=name).click()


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
    press(gm, "Starta spelmötet")
    expect(gm.locator("#present")).to_have_text("Här: Anna, Bertil, Cecilia, Gunnar")

    # One tap on the sheet rolls: 14 and Styrka +2.
    anna.goto(cast.character.get_absolute_url())
    dice += [14]
    anna.locator("[data-number='action.climb']").click()
    expect(roll(anna, "Aslaug: Klättra").locator(".total")).to_have_text("16")
    await_live(anna)

    # Björnulf has Upptäcka +1, so DC 12 needs an 11: even odds. A hero point turns his 9.
    follow(gm, "Be om ett test")
    gm.get_by_label("Aslaug").uncheck()
    gm.get_by_label("Ärla").uncheck()
    gm.get_by_label("SG", exact=True).fill("12")
    look(gm, "night-request")
    press(gm, "Be dem slå")
    spotting = roll(bertil, "Björnulf: Upptäcka")
    expect(spotting).to_contain_text("50 % chans")
    dice += [9, 4]
    press(spotting, "Slå")
    expect(spotting.locator(".verdict")).to_have_text("Misslyckas")
    press(spotting, "Förstärk")
    expect(roll(cecilia, "Björnulf: Upptäcka").locator(".verdict")).to_have_text("Lyckas")
    expect(own(bertil, "hero_points")).to_have_text("4")

    # The troll's life, 5t8+10, and then the initiatives: Aslaug, Björnulf, Ärla and the troll.
    follow(gm, "Starta strid")
    gm.get_by_label("Monster ur bestiariet").select_option("troll")
    look(gm, "night-start-fight")
    dice += [4, 4, 4, 4, 5, 15, 5, 2, 20]
    press(gm, "Slå turordning")
    expect(anna.locator("#turn")).to_contain_text("Troll 1")

    # 12 + 7 hits her defence of 10, and 2t6+4 takes her from 7 life to −5. The save, 3 + 2 − 5, fails.
    aim(gm, "Aslaug")
    expect(gm.locator(".attack .chip", has_text="Aslaug")).to_contain_text("90 %")
    dice += [12, 4, 4, 3]
    press(gm, "Anfall")
    expect(own(anna, "life")).to_have_text("−5/7")
    look(anna, "night-death-save", full_page=False)
    press(roll(anna, "Tålighetsslag"), "Slå")
    for page in gm, bertil, cecilia, tv:
        expect(page.locator(".figure", has_text="Aslaug")).to_contain_text("Död")

    # Fate has the troll's attack made again: 2 + 7 misses.
    dice += [2]
    press(roll(anna, "Rotvälta"), "Ödesomslag")
    expect(tv.locator(".telling")).to_contain_text("Troll 1 missar Aslaug.")
    for page in gm, anna, bertil, cecilia:
        expect(page.locator(".figure", has_text="Aslaug")).to_have_text("Aslaug 7/7")
        expect(roll(page, "Rotvälta").locator(".verdict")).to_have_text("Miss")
    expect(own(anna, "fate_points")).to_have_text("1")

    # Her own 11 + 2 waits, since the troll's defence is secret. Boosted by 3 it beats the 15.
    press(gm, "Nästa drag")
    expect(anna.locator("#turn")).to_contain_text("Din tur!")
    aim(anna, "Troll 1")
    dice += [11]
    press(anna, "Anfall")
    swing = roll(anna, "Långsvärd")
    expect(swing.get_by_role("button", name="Behåll")).to_be_visible()
    expect(swing.locator(".verdict")).to_have_count(0)
    look(anna, "night-choice", full_page=False)
    look(anna, "night-player")
    dice += [3, 5]
    press(swing, "Förstärk")
    expect(gm.locator(".figure", has_text="Troll 1")).to_have_text("Troll 1 24/31")
    for page in anna, tv:
        expect(page.locator(".figure", has_text="Troll 1")).to_contain_text("Troll 1 Sårad")

    # Bertil's phone sleeps while six vättar arrive, next after Björnulf in the order, and all attack.
    bertil.context.set_offline(True)
    expect(bertil.locator("#offline")).to_be_visible()
    press(anna, "Klar")
    expect(gm.locator("#turn")).to_contain_text("Björnulf")
    follow(gm, "Fler i striden")
    gm.get_by_label("Monster ur bestiariet").select_option("vatte")
    gm.get_by_label("Antal").fill("6")
    dice += [5] * 6 + [1]
    press(gm, "Slå turordning")
    expect(gm.locator("#turn")).to_contain_text("Björnulf")
    press(gm, "Nästa drag")
    expect(gm.locator("#turn")).to_contain_text("Vätte ×6")
    aim(gm, "Aslaug", "Björnulf")
    dice += [2, 18, 3, 3, 4, 5, 6]
    press(gm, "Alla 6 anfaller")
    expect(gm.locator(".figure", has_text="Björnulf")).to_have_text("Björnulf 3/6")
    cecilia.get_by_label("Meddelande").fill("Spring!")
    press(cecilia, "Skicka")
    bertil.context.set_offline(False)
    expect(own(bertil, "life")).to_have_text("3/6")
    expect(bertil.locator("#feed")).to_contain_text("Spring!")
    expect(bertil.locator("#offline")).to_be_hidden()
    for page, name in (gm, "gm"), (cecilia, "desktop"), (tv, "display"):
        look(page, f"night-{name}")
    gm.set_viewport_size({"width": 360, "height": 740})
    look(gm, "night-gm-phone")

    press(gm, "Avsluta striden")
    press(gm, "Ja, avsluta striden")
    expect(anna.locator("#turn")).to_have_count(0)
    expect(anna.get_by_role("button", name="Ödesomslag")).to_have_count(0)
    assert not dice

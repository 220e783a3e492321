"""An evening on a map, from the file to the fight. tests/maps/files.py has the plan."""

import re

from playwright.sync_api import expect

from monsters.actions import encounters
from rules.text import Text
from sessions.play import placing
from tests.journeys.on_the_map import drag, on_screen, piece, square_of, take_up, tap_at, touch
from tests.journeys.steps import at_table, await_live, dialog, follow, latest, press
from tests.maps import files
from tests.maps.dungeon import Dungeon


def toast(page):
    return page.locator("#toasts .toast").last


def test_a_party_explores_by_torchlight_and_fights(open_page, evening, look, dice):
    cast = evening.cast
    tyra = evening.hero(by=evening.bertil, using=["shortbow", "torch"], stamina=[6, 6], dexterity=2)
    flame = {"name": Text("Fire", "Eld"), "damage": "1t4", "metres": 6}
    worm = evening.foe("Lindorm", breath=flame, defence=10)
    ambush = encounters.add_monsters(evening.gm, None, "vatte", 3, roll_life=False)
    den = encounters.create_encounter(evening.gm, "Boet")
    den.individuals.add(worm)

    gm = open_page(evening.gm)
    gm.goto(f"/campaigns/{cast.campaign.pk}/maps/")
    look(gm, "map-list")
    dropped = {"name": "lindormens_grotta.dd2vtt", "mimeType": "", "buffer": files.saved(files.uvtt())}
    gm.set_input_files("[type=file]", dropped)
    expect(gm.locator("#map-window")).to_have_attribute("aria-label", "Kartan: Lindormens grotta")
    await_live(gm)
    anna, bertil = (at_table(open_page, each, phone=True) for each in (evening.anna, evening.bertil))
    tv = at_table(open_page, evening.gm, query="display/")
    assert not anna.locator("#map").count()
    assert not anna.evaluate("performance.getEntriesByType('resource').some(each => /map/.test(each.name))")

    # The GM prepares it, and brings the party.
    take_up(gm, "Bygg", "Lönndörr")
    tap_at(gm, 2.5, 7)
    look(gm, "map-building")
    take_up(gm, "Kartan", "Mörkt")
    for name, square in (ambush.name, (11.5, 7.5)), ("Boet", (15.5, 3.5)):
        take_up(gm, "Ställ ut", name)
        tap_at(gm, *square)
    look(gm, "map-prepared")
    take_up(gm, "Ställ ut")
    press(dialog(gm), "Ta hit sällskapet")
    tap_at(gm, 3.5, 3.5)
    expect(anna.locator(".piece")).to_have_count(2)
    expect(anna.locator(".picture image")).to_have_count(1)
    look(anna, "map-in-the-dark")

    # In the dark nobody gets far. A torch shows the hall.
    tap_at(anna, 5.5, 1.5)
    expect(toast(anna)).to_have_text("Ingen känd, öppen väg leder dit.")
    take_up(bertil, "Tänd en fackla")
    expect(bertil.locator(".torch")).to_contain_text("60 min")
    drag(anna, (3.5, 3.5), (2.5, 6.5), lambda: expect(anna.locator("#map-labels")).to_have_text("4,7 m"))
    assert square_of(bertil, "Aslaug") == (2.5, 6.5)
    look(bertil, "map-by-torchlight")

    # She searches, and the GM lets her find the secret door.
    dice[:] = [20]
    anna.locator("#next .test", has_text="Leta").click()
    assert not anna.locator(".doors .secret").count()
    look(gm, "map-secret-door")
    press(gm, "Avslöja lönndörren")
    expect(anna.locator(".doors .secret")).to_have_count(1)
    tap_at(anna, 2.5, 7)
    expect(anna.locator(".doors .secret.open")).to_have_count(1)
    tap_at(anna, 2.5, 7.6)
    assert square_of(gm, "Aslaug") == (2.5, 7.5)
    take_up(anna, "Ångra")
    assert square_of(gm, "Aslaug") == (2.5, 6.5)

    # Two fingers zoom. A tap on a far door walks up to it, and the party goes on while a phone is offline.
    before = on_screen(bertil, 7, 3)["x"] - on_screen(bertil, 3, 3)["x"]
    touch(
        bertil,
        *([{"x": 180 - far, "y": 250, "id": 0}, {"x": 180 + far, "y": 250, "id": 1}] for far in (90, 75, 60)),
        [],
    )
    assert on_screen(bertil, 7, 3)["x"] - on_screen(bertil, 3, 3)["x"] < 0.7 * before
    tap_at(bertil, 7, 3.5)
    assert square_of(bertil, "Tyra") == (6.5, 3.5)
    anna.context.set_offline(True)
    expect(anna.locator("#offline")).to_be_visible()
    take_up(bertil, "Öppna")
    assert piece(bertil, "Lindorm").count() == 1
    assert not piece(bertil, "Vätte").count()
    take_up(bertil, "I grupp")
    tap_at(bertil, 8.5, 3.5)
    anna.context.set_offline(False)
    expect(piece(anna, "Lindorm")).to_be_visible()
    assert [square_of(anna, each) for each in ("Tyra", "Aslaug")] == [(8.5, 3.5), (7.5, 3.5)]

    # One tap starts the fight with the one in sight. The bow knows its range.
    look(gm, "map-in-sight")
    dice[:] = [1, 20, 10]
    press(gm, "Starta striden")
    expect(bertil.locator("#strike")).to_contain_text("10,5 m")
    assert "Vätte" not in bertil.content()
    drag(bertil, (8.5, 3.5), (9.5, 3.5))
    expect(piece(bertil, "Tyra")).to_contain_text("1,5 m · 7,5 m kvar")
    look(bertil, "map-my-turn")
    dice[:] = [19, 4]
    bertil.click("#strike")
    expect(latest(gm)).to_contain_text("Tyra träffar Lindorm")
    bertil.click("#next-turn")

    # The breath is aimed on the map. It is 6 m long, and so catches Tyra but not Aslaug.
    tap_at(gm, 12.5, 3.5)
    gm.click("#dock [popovertarget=attack]")
    press(dialog(gm), "Sikta på kartan")
    tap_at(gm, 10.5, 3.5)
    expect(gm.locator("[data-confirm]")).to_have_text("Eld: Tyra")
    look(gm, "map-breath")
    look(tv, "map-tv")
    dice[:] = [3]
    gm.click("[data-confirm]")
    dice[:] = [1]
    bertil.locator("#next .primary").click()
    assert evening.health(tyra) == (9, 5)
    assert "Vätte" not in anna.content() + tv.content()


def test_the_large_button_offers_the_weapon_that_reaches(open_page, evening):
    dungeon, troll = Dungeon(evening, at=(1.5, 1.5), using=["dagger", "shortbow"]), evening.foe()
    dungeon.put(troll, 6.5, 6.5), evening.fight(dungeon.tyra, troll)
    anna = at_table(open_page, evening.anna, phone=True)
    expect(anna.locator("#strike b")).to_have_text("Kortbåge mot Troll 1")
    dungeon.put(troll, 2.5, 1.5)
    expect(anna.locator("#strike b")).to_have_text("Dolk mot Troll 1")
    anna.click("#dock [popovertarget=attack]")
    dialog(anna).get_by_role("radio", name="Kortbåge").check()
    dungeon.put(troll, 1.5, 2.5)
    expect(anna.locator("#map-bearings")).to_contain_text("Troll 1: 1,5 m söderut")
    expect(anna.locator("#strike b")).to_have_text("Kortbåge mot Troll 1")


def test_a_gm_sketches_a_map_and_a_player_walks_it_by_keyboard(open_page, evening, look):
    gm = at_table(open_page, evening.gm)
    press(gm, "Verktyg")
    follow(dialog(gm), "Kartor")
    press(gm.frame_locator("#overlay iframe"), "Skissa en karta")
    expect(gm.locator("[data-tool='build:room'][aria-pressed=true]").last).to_be_visible()
    for start, end in ((24.5, 20.5), (29.5, 25.5)), ((30.5, 22.5), (33.5, 22.5)):
        drag(gm, start, end)
    take_up(gm, "Runt rum")
    drag(gm, (34.5, 20.5), (38.5, 24.5))
    for tool, squares in {
        "Dörr": [(30, 22.5)],
        "Trappa": [(24.5, 22.5)],
        "Pelare": [(26, 22), (28, 22), (26, 24), (33, 30)],
    }.items():
        take_up(gm, tool)
        for each in squares:
            tap_at(gm, *each)
    take_up(gm, "Ångra")
    assert gm.locator("path.pillars").get_attribute("d").count("M") == 3
    look(gm, "map-sketched")
    take_up(gm, "Flytta", "Ta hit sällskapet")
    tap_at(gm, 27.5, 22.5)

    anna = at_table(open_page, evening.anna)
    expect(anna.locator("#map-bearings")).to_contain_text("Dörr, stängd: 3,8 m österut")
    anna.locator("#map-window").focus()
    for key in "ArrowRight", "ArrowRight", "Enter", "Shift+ArrowRight", "Enter":
        anna.keyboard.press(key)
    expect(anna.locator("#map-bearings")).to_contain_text("Dörr, öppen: 0,8 m österut")
    look(anna, "map-ink")

    take_up(anna, "Peka")
    tap_at(anna, 32.5, 22.5)
    expect(gm.locator(".ping")).to_have_text("Anna")
    take_up(anna, "Mät")
    drag(anna, (25.5, 21.5), (28.5, 25.5))
    expect(anna.locator("#map-labels > .label")).to_have_text("7,5 m")
    take_up(anna, "Rita")
    drag(anna, (25.5, 21.5), (28.5, 25.5))
    expect(gm.locator(".scribbles path")).to_have_count(1)


def test_a_gm_on_a_phone_lines_up_a_picture_and_lifts_the_fog_by_hand(open_page, evening, look):
    gm = open_page(evening.gm, phone=True)
    gm.goto(f"/campaigns/{evening.gm.campaign_id}/maps/")
    gm.set_input_files(
        "[type=file]", {"name": "dalen.jpg", "mimeType": "image/jpeg", "buffer": files.picture("JPEG", 140)}
    )
    expect(gm.locator("#map-window")).to_be_visible()
    await_live(gm)
    look(gm, "map-gm-phone")
    take_up(gm, "Passa in rutnätet")
    drag(gm, (10.05, 8.05), (12, 10))  # Its squares are taken for two until then.
    assert '"size":[30.0,15.0]' in gm.locator("#map").get_attribute("data-about")
    take_up(gm, "Dimma", "Lägg dimma över kartan", "Pensel")
    drag(gm, (2, 4), (6, 4))
    look(gm, "map-brush")
    take_up(gm, "Ställ ut", "Ny nål")
    tap_at(gm, 4, 4)
    dialog(gm).get_by_label("Namn").fill("Värdshuset")
    dialog(gm).get_by_label("Text (valfritt)").fill("Här bor Gubben.")
    dialog(gm).get_by_label("Spelarna ser den").check()
    press(dialog(gm), "Spara")
    take_up(gm, "Kartan")
    look(gm, "map-menu")
    take_up(gm, "Visa kartan", "Kartan")
    follow(gm, "Som spelarna ser")
    expect(gm.locator(".picture image").first).to_have_attribute("href", re.compile(r"v=\d"))

    anna = at_table(open_page, evening.anna, phone=True)
    press(anna, "Värdshuset")
    expect(anna.locator(".pin-card")).to_contain_text("Här bor Gubben.")
    look(anna, "map-pin")


def test_a_spell_is_placed_and_catches_friends_too(open_page, evening, look, dice):
    dungeon, mage = Dungeon(evening, by=evening.bertil), evening.mage("sleep")
    rat = evening.rolling([4], evening.foe, "Råtta", hit_dice="1t8")
    lurker = evening.rolling([4], evening.foe, "Mus", hit_dice="1t8")
    dungeon.put(mage, 1.5, 1.5), dungeon.put(rat, 4.5, 4.5), dungeon.put(lurker, 5.5, 3.5)
    placing.change_piece(evening.gm, dungeon.id, lurker.uid, hidden=True)
    anna = at_table(open_page, evening.anna, phone=True, query=f"?hand={mage.uid}")
    anna.click("#dock [popovertarget=powers]")
    anna.locator("#effect-sleep-row .cast").click()
    look(anna, "map-spell-panel")
    press(dialog(anna), "Sikta på kartan")
    tap_at(anna, 4.5, 3.5)
    expect(anna.locator("[data-confirm]")).to_contain_text("Tyra")
    look(anna, "map-spell")
    dice[:] = [1, 1]
    anna.click("[data-confirm]")
    assert evening.conditions(rat) == evening.conditions(lurker) == ["Asleep"]
    assert "Mus" not in anna.content()
    assert len(evening.waiting()) == 1

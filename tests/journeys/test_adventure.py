"""A GM prepares a five-room dungeon on one page, and runs it to the wrap-up without leaving the table."""

from playwright.sync_api import expect

from journal.models import Page
from monsters.models import Individual
from sessions.play import gm_overrides
from tests.adventures.tower import Tower, held_by, stashed
from tests.characters.gear.helpers import friend_of
from tests.journal.desk import Desk, photo
from tests.journeys.on_the_map import square_of, take_up, tap_at
from tests.journeys.steps import at_table, await_live, dialog, follow, latest, press, tool
from tests.maps.dungeon import Dungeon

_COUNTING = (
    "addEventListener('pointerdown', () => (sessionStorage.clicks = +(sessionStorage.clicks ?? 0) + 1), true)"
)
ROOMS = [
    ("Porten", "En port av svart ek står på glänt.", "Vinden bär med sig Rykten. I gräset ligger 2t6 sp."),
    ("Gången", "Golvet låter ihåligt.", "Bakom gobelängen finns en lönndörr: Leta SG 20."),
    ("Vakthallen", "Fyra pelare bär upp ett sotigt valv.", "Vid minsta ljud: [[Bakhållet]]."),
    ("Biblioteket", "Möglade böcker, från golv till tak.", "- [ ] Brevet är läst"),
    ("Tronsalen", "Något stort reser sig i mörkret.", "Trollet vill bara sova."),
]


def type_in(page, *fields):
    """From the field that has the focus, with Tab between them. None skips one."""
    for place, words in enumerate(fields):
        if place:
            page.keyboard.press("Tab")
        if words:
            page.keyboard.insert_text(words)


def add(page, sort, *fields):
    place = page.locator(".place").last
    held = place.locator(".held li").count()
    follow(place, sort)
    expect(dialog(page).locator(":focus")).to_be_visible()
    type_in(page, *fields)
    dialog(page).locator("button.primary").click()
    expect(place.locator(".held li")).to_have_count(held + 1)


def prepare(gm, look):
    follow(gm, "Anteckningar")
    follow(gm, "Äventyr")
    look(gm, "adventures-none")
    press(gm, "Nytt äventyr")
    expect(gm.locator(".background .title input")).to_be_focused()
    gm.keyboard.insert_text("Korptornet")
    gm.keyboard.press("Enter")
    gm.keyboard.insert_text("Trollet har stulit kyrkklockan.")

    follow(gm, "Nytt magiskt föremål")
    expect(dialog(gm).locator(":focus")).to_be_visible()
    type_in(gm, "Svärd med korphuvud", "Korpnäbb", None)
    gm.keyboard.type("L")
    while not gm.evaluate("document.activeElement.value").endswith("longsword"):
        gm.keyboard.press("ArrowDown")
    type_in(gm, None, "-1", "Det kraxar i mörker.", None)
    gm.keyboard.press("Space")
    look(gm, "adventure-thing", full_page=False)
    dialog(gm).locator("button.primary").click()
    expect(dialog(gm)).to_have_count(0)

    gm.locator(".place .title input").click()
    gm.keyboard.press("Control+a")
    for number, (title, aloud, notes) in enumerate(ROOMS, 1):
        if number > 1:
            press(gm, "Ny plats")
            expect(gm.locator(".place .title input").nth(number - 1)).to_be_focused()
        type_in(gm, title, aloud, None, notes)
        if number == 1:
            add(gm, "Dokument", "Anslaget", "Tio guld för klockan.")
        if number == 2:
            add(gm, "Fälla", "En fallgrop", None, None, None, None, "6")
        if number == 3:
            add(gm, "Drabbning", "3 vättar", "Bakhållet")
        if number == 4:
            add(gm, "Dokument", "Brevet", "Svärdet ljuger.")
    add(gm, "Drabbning", "ett troll")
    add(gm, "Skatt", "2t6 gp\nKorpnäbb\nLäkebrygd\nSilverbägare, värd 50 gp", "Kistan")
    expect(gm.locator("#saved")).to_have_text("Allt är sparat")
    look(gm, "adventure-document")


def test_five_rooms_are_prepared_in_forty_clicks_and_run_from_the_table(open_page, cast, look):
    friend = friend_of(cast)
    cast.buy("weapon_training:longsword")
    gm = open_page(cast.gm)
    gm.add_init_script(_COUNTING)
    gm.goto(cast.campaign.get_absolute_url())
    prepare(gm, look)
    press(gm, "Spela det vid bordet")
    await_live(gm)
    clicks = int(gm.evaluate("sessionStorage.clicks"))
    assert 15 < clicks <= 40
    assert gm.url.endswith("/table/")

    anna, bertil = (at_table(open_page, each, phone=True) for each in (cast.owner, cast.other))
    gm.evaluate("window.isTheSamePage = true")
    column = gm.locator("#adventure")
    press(gm, "Starta spelmötet")
    expect(column).to_contain_text("Trollet har stulit kyrkklockan.")

    press(column, "Vidare till Porten")
    press(column, "Visa för alla")
    expect(anna.locator("#stage")).to_contain_text("En port av svart ek")
    look(gm, "adventure-gate")
    look(anna, "adventure-gate-player")
    press(column, "Rykten")
    expect(latest(gm)).to_contain_text("Rykten:")
    press(column, "2t6 sp")
    expect(latest(anna)).to_contain_text("Aslaug")
    press(column, "Visa: Anslaget")
    expect(bertil.locator("#stage")).to_contain_text("Tio guld för klockan.")

    press(column, "Vidare till Gången")
    press(column, "Leta SG 20")
    for phone in anna, bertil:
        phone.locator("#next .primary", has_text="Leta").click()
    follow(column, "Utlös: En fallgrop")
    dialog(gm).get_by_label("Aslaug").check()
    look(gm, "adventure-trap")
    press(dialog(gm), "Utlös")
    expect(latest(anna)).to_contain_text("En fallgrop")
    expect(column).to_contain_text("Utlöst")

    press(column, "Vidare till Vakthallen")
    press(column, "Bakhållet")
    expect(anna.locator(".figure", has_text="Vätte")).to_have_count(3)
    look(gm, "adventure-ambush")
    fell(cast, "vatte")
    end_the_fight(gm)
    look(gm, "adventure-loot-draft")
    expect(anna.locator(".loot")).to_have_count(0)
    press(gm, "Visa bytet")
    press(gm, "Resten till förrådet")

    press(column, "Vidare till Biblioteket")
    column.get_by_role("checkbox", name="Brevet är läst").click()
    expect(column.get_by_role("checkbox", name="Brevet är läst")).to_be_checked()
    press(column, "Visa: Brevet")
    gm.get_by_label("En rad till referatet").fill("Björnulf svor att hämnas.")
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("En rad till referatet")).to_have_value("")

    press(column, "Vidare till Tronsalen")
    press(column, "Visa för alla")
    press(column, "Strid: Ett troll")
    expect(anna.locator(".figure", has_text="Troll")).to_have_count(1)
    fell(cast, "troll")
    end_the_fight(gm)
    press(gm, "Släng det")
    press(column, "De hittar den: Kistan")
    expect(gm.locator(".loot")).to_contain_text("Korpnäbb")
    press(gm, "Visa bytet")
    look(anna, "adventure-loot")
    look(gm, "adventure-loot-gm")
    press(anna, "Jag tar den: Svärd med korphuvud")
    expect(bertil.locator(".loot s")).to_have_text("Svärd med korphuvud")
    press(bertil, "Jag tar den: Omärkt brygd")
    press(bertil, "Saker")
    look(bertil, "adventure-things")
    press(bertil, "Drick: Omärkt brygd")
    expect(latest(gm)).to_contain_text("Björnulf dricker Omärkt brygd")
    press(gm, "Resten till förrådet")
    expect(anna.locator(".loot")).to_have_count(0)

    assert (held_by(cast.character), held_by(friend)) == ({"Svärd med korphuvud": 1}, {})
    assert cast.character.items.get().thing.thing.model_dump(include={"key", "enchantment", "clings"}) == {
        "key": "longsword",
        "enchantment": -1,
        "clings": True,
    }
    assert stashed(cast.campaign)["Silverbägare"] == 1
    assert column.locator(".stops [aria-checked=true]").count() == 5
    for secret in "Korpnäbb", "kraxar", "gobeläng", "vill bara sova", "Korptornet":
        assert secret not in anna.content()
    assert gm.evaluate("window.isTheSamePage")

    tool(gm, "Avsluta spelmötet")
    press(gm, "Ja, avsluta spelmötet")
    recap = gm.get_by_label("Referat").input_value()
    look(gm, "adventure-wrap-up")
    for told in (
        "### Porten",
        "En fallgrop",
        "vättar föll",
        "svor att hämnas",
        "Svärd med korphuvud",
    ):
        assert told in recap


def fell(cast, ref):
    for each in Individual.objects.filter(ref=ref):
        gm_overrides.set_values(cast.gm, each.uid, life=-10)


def end_the_fight(gm):
    tool(gm, "Avsluta striden")
    press(gm, "Ja, avsluta striden")


def test_on_a_phone_it_is_written_with_a_picture_and_loses_nothing_offline_or_to_another_gm(
    open_page, cast, look
):
    tower = Tower(cast.gm)
    gm = open_page(cast.gm, phone=True)
    gm.goto(tower.adventure.get_absolute_url())
    await_live(gm)
    gate, saved = gm.locator(".place").first, gm.locator("#saved")

    def stored():
        return Page.objects.get(pk=tower.gate.page_id)

    picture = {"name": "Porten i regn.jpg", "mimeType": "image/jpeg", "buffer": photo(400, 200)}
    gate.get_by_label("Högläsning", exact=True).press("End")
    gate.locator(".aloud [type=file]").set_input_files(picture)
    expect(gate.locator(".pictures img")).to_have_count(1)
    assert "![[Porten i regn.webp]]" in stored().text
    look(gm, "adventure-document-phone")

    gm.context.set_offline(True)
    gate.get_by_label("Dina anteckningar", exact=True).fill("Nyckeln ligger under stenen.")
    expect(saved).to_contain_text("Inte sparat än")
    Desk(cast).edit(stored(), title="Stora porten")
    gm.context.set_offline(False)
    expect(saved).to_have_text("Allt är sparat")
    assert (stored().title, stored().gm_text) == ("Stora porten", "Nyckeln ligger under stenen.")
    gate.get_by_label("Dina anteckningar", exact=True).fill("Nyckeln ligger under mattan.")
    follow(gm, "Klarar de sig?")
    expect(gm.locator("#verdict")).to_be_visible()
    assert (stored().title, stored().gm_text) == ("Stora porten", "Nyckeln ligger under mattan.")
    look(gm, "adventure-forecast-phone")

    table = at_table(open_page, cast.gm, phone=True)
    press(table, "Plats")
    press(table, "Vidare till Stora porten")
    expect(table.locator("#adventure .aloud img")).to_be_visible()
    look(table, "adventure-place-phone")


def test_on_a_map_the_place_follows_the_party_and_a_trap_asks_the_gm(open_page, evening, look, dice):
    dice += [4, 4]
    Tower(evening.gm), Dungeon(evening, at=(1.5, 3.5), by=evening.bertil)
    gm, phone = at_table(open_page, evening.gm), at_table(open_page, evening.bertil, phone=True)
    take_up(gm, "Ställ ut", "Platserna, i ordning")
    look(gm, "adventure-map-places")
    for square in (2.5, 5.5), (1.5, 8.5), (7.4, 3.5):
        tap_at(gm, *square)
    take_up(gm, "Klar", "Ställ ut", "En fallgrop")
    tap_at(gm, 3.5, 3.5)
    expect(gm.locator(".spot")).to_have_count(4)

    tap_at(phone, 4.5, 3.5)
    assert square_of(gm, "Tyra") == (3.5, 3.5)
    expect(gm.locator("#place-title")).to_have_text("1. Porten")
    expect(phone.locator(".spot")).to_have_count(0)
    look(gm, "adventure-map-trap")
    dice += [1]
    press(gm.locator(".notice"), "Utlös")
    expect(phone.locator(".spot.trap")).to_have_count(1)
    look(phone, "adventure-map-sprung")

    gm.locator(".spot", has_text="2").click()
    press(gm, "Öppna platsen")
    expect(gm.locator("#place-title")).to_have_text("2. Vakthallen")

"""A new GM and three new players, from no accounts to a wrap-up and a generated level."""

from playwright.sync_api import expect

from campaign.models import Invitation
from tests.cast import PASSWORD
from tests.journeys.steps import press, tool


class Newcomer:
    """Counts its taps. Typing is free."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, name, role="button", within="body"):
        self.taps += 1
        self.page.locator(within).get_by_role(role, name=name).first.click()

    def sign_up(self, name, button):
        self.page.get_by_label("Användarnamn").fill(name)
        self.page.get_by_label("Lösenord", exact=True).fill(PASSWORD)
        self.tap(button)


def the_gm_opens_the_first_room(gm, look):
    page = gm.page
    page.goto("/")
    look(page, "welcome")
    gm.tap("Skapa ett konto", "link")
    gm.sign_up("Gunnar", "Skapa kontot")
    gm.tap("Ny kampanj", "link")
    page.fill("[name=name]", "Torsdagskvällar")
    gm.tap("Skapa kampanjen")
    expect(page.locator("#begin")).to_be_visible()
    look(page, "empty-campaign")
    gm.tap("Börja äventyret")
    expect(page.locator("#stage .shown")).to_contain_text("Nio grå gårdar")
    expect(page.locator("#invitation img")).to_be_in_viewport(ratio=1)
    assert page.locator("#invitation img").evaluate("image => image.decode().then(() => image.width)")
    look(page, "first-room")
    assert gm.taps <= 8


def a_player_comes_armed(player, name, hero, look):
    page = player.page
    page.goto(Invitation.objects.get().get_absolute_url())
    player.sign_up(name, "Skapa konto och gå med")
    expect(page.locator("h1")).to_have_text("Vem vill du vara?")
    look(page, "heroes")
    player.tap(f"Välj: {hero}")
    expect(page.locator(".lessons .card")).to_have_count(3)
    look(page, "ready")
    player.tap("Till bordet", "link")
    expect(page.locator("#stage")).to_contain_text("Nio grå gårdar")
    look(page, "player-arrives")
    assert player.taps <= 6
    assert (
        Invitation.objects.get()
        .campaign.members.get(user__username=name)
        .characters.get()
        .items.filter(table="weapons", equipped=True)
    )


def go_on(gm, title):
    gm.tap(f"Vidare till {title}")
    expect(gm.page.locator("#place-title")).to_contain_text(title)
    expect(gm.page.locator("#place-title")).to_be_in_viewport()


def test_from_nothing_to_the_wrap_up_and_on_down(open_page, look):
    gm = Newcomer(open_page())
    players = [Newcomer(open_page(phone=True)) for _ in range(3)]
    the_gm_opens_the_first_room(gm, look)
    for player, name, hero in zip(
        players, ("Anna", "Bertil", "Cia"), ("Krigare", "Präst", "Magiker"), strict=True
    ):
        a_player_comes_armed(player, name, hero, look)
    page, anna = gm.page, players[0].page
    gm.tap("Starta spelmötet")
    expect(page.locator("#invitation")).to_have_count(0)
    gm.tap("Visa: Kolmyras klocka")
    expect(anna.locator("#stage")).to_contain_text("Mor Botilda betalar")

    go_on(gm, "Gruvhålet")
    gm.tap("Ställ ut sällskapet på kartan här")
    expect(anna.locator(".piece")).to_have_count(3)
    look(page, "mine-gm")
    look(anna, "mine-player")
    gm.tap("Visa för alla")
    expect(anna.locator("#map")).to_be_hidden()
    gm.tap("Ta ner")
    go_on(gm, "Redskapsboden")
    go_on(gm, "Pelarsalen")
    gm.tap("Ställ ut sällskapet på kartan här")
    players[0].tap("Tänd")
    gm.tap("Strid: Bakhållet")
    look(page, "ambush-gm")
    for _turn in range(4):
        expect(page.locator("#next-turn")).to_have_text("Nästa drag")
        if anna.locator("#hint").count():
            break
        gm.tap("Nästa drag")
    expect(anna.locator("#hint")).to_contain_text("Ditt första drag")
    look(anna, "first-turn")
    players[0].tap("Klar", within="#next")
    expect(anna.locator("#hint")).to_have_count(0)

    for words in "Avsluta striden", "Avsluta spelmötet":
        tool(page, words)
        press(page, f"Ja, {words.lower()}")
    assert "Kolmyra" in page.get_by_label("Referat").input_value()
    look(page, "wrap-up")

    page.goto(f"{Invitation.objects.get().campaign.get_absolute_url()}adventures/")
    gm.tap("Slumpa en nivå", "link")
    look(page, "generate")
    gm.tap("Gör nivån")
    expect(page.locator(".card.place")).to_have_count(7, timeout=60_000)
    look(page, "generated")
    notes = page.locator(".card.place .notes").first
    expect(notes.locator(".as-read strong").first).to_have_text("Ingången:")
    notes.click(position={"x": 8, "y": 30})
    expect(notes.locator("textarea")).to_be_focused()
    expect(notes.locator(".as-read")).to_have_count(0)
    title = page.locator(".card.place [name=title]").nth(1)
    before = title.input_value()
    gm.tap(f"Mer: {before}")
    gm.tap("Slå om rummet")
    expect(title).not_to_have_value(before, timeout=60_000)
    anna.goto("/")
    look(anna, "home")

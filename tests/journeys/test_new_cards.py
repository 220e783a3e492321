"""After a roll or a message the table gets only the new cards."""

from playwright.sync_api import expect

from sessions.actions import chat
from tests.cast import Cast
from tests.journeys.steps import await_live


def test_cards_arrive_alone_in_order_and_leave_typing_and_forms_working(open_page, look, dice):
    cast = Cast()
    chat.say(cast.gm, "Välkomna")
    anna, bertil = open_page(cast.owner, phone=True), open_page(cast.other)
    for page in anna, bertil:
        page.goto(f"/campaigns/{cast.campaign.pk}/table/")
        await_live(page)
    expect(anna.locator("#present")).to_contain_text("Bertil")
    bertil.fill("#chat-text", "Jag tänkte just")

    def is_cards_alone(reply):
        return "/table/" in reply.url and reply.status == 200 and "data-only-cards" in reply.text()

    for count in 1, 2:  # The same words again are a new message, so the form must have got a new token.
        anna.fill("#chat-text", "Hallå?")
        anna.press("#chat-text", "Enter")
        expect(anna.locator(".event", has_text="Hallå?")).to_have_count(count)
        expect(anna.locator("#chat-text")).to_have_value("")
        expect(bertil.locator(".event", has_text="Hallå?")).to_have_count(count)
    dice[:] = [14]
    with bertil.expect_response(is_cards_alone), anna.expect_response(is_cards_alone):
        anna.locator(".tests [value='save.will']").click()
    for page in anna, bertil:
        newest_first = ["Aslaug: Vilja", "Hallå?", "Hallå?", "Välkomna", "Aslaug fick 6 FP"]
        expect(page.locator(".event .what")).to_have_text(newest_first)
        expect(page.locator(".event").first.locator(".total")).to_have_text("13")  # 14, and Wisdom −1.
    expect(bertil.locator("#chat-text")).to_have_value("Jag tänkte just")
    expect(bertil.locator("#chat-text")).to_be_focused()
    look(anna, "new-cards-phone", full_page=False)

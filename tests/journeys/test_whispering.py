"""The chat keeps its reader, and a slip can be taken back."""

from playwright.sync_api import expect

from people.membership import remove
from sessions.play.trials import request_test
from tests.cast import Cast
from tests.journeys.steps import at_table, press, talking


def write(page, line):
    page.fill("#chat-text", line)
    page.press("#chat-text", "Enter")
    expect(page.locator("#chat-text")).to_have_value("")


def test_the_line_after_a_whisper_is_a_whisper_and_a_slip_can_be_removed(open_page, look, dice):
    cast = Cast()
    anna, bertil = talking(at_table(open_page, cast.owner, phone=True)), at_table(open_page, cast.other)
    anna.select_option("#chat-to", label="SL: Gunnar")
    write(anna, "Jag stjäl ringen")
    cast.give(fp=1)
    expect(anna.locator("#feed")).to_contain_text("Aslaug fick 1 FP")
    write(anna, "och gömmer den")
    expect(anna.locator(".event", has_text="och gömmer den")).to_contain_text("Anna → Gunnar")
    expect(anna.locator("#chat-text")).to_have_attribute("placeholder", "Viska till SL: Gunnar")
    look(anna, "whispering-phone", full_page=False)

    anna.select_option("#chat-to", label="Alla")
    dice[:] = [4, 17]
    write(anna, "/r 2t20kh1 + 5, smyga")
    write(anna, "Ringen ligger i stöveln")
    expect(bertil.locator("#feed")).to_contain_text("stöveln")
    expect(bertil.locator("#feed")).not_to_contain_text("gömmer")
    press(anna, "Ta bort: Ringen ligger i stöveln")
    expect(bertil.locator("body")).not_to_contain_text("stöveln")  # Nor for a screen reader.
    expect(anna.locator("#feed")).to_contain_text("Du tog bort det här meddelandet.")
    look(anna, "removed-message-phone", full_page=False)
    look(bertil, "kept-die-desktop", full_page=False)


def test_a_whisper_waits_for_a_new_reader_when_its_own_has_left(open_page):
    cast = Cast()
    anna = talking(at_table(open_page, cast.owner, phone=True))
    anna.select_option("#chat-to", label="Bertil")
    write(anna, "Psst")
    remove(cast.gm, cast.other.pk)
    expect(anna.locator("#chat-to")).not_to_contain_text("Bertil")
    anna.fill("#chat-text", "Jag stjäl ringen")
    assert anna.eval_on_selector("#chat-to", "to => to.validationMessage").startswith("Mottagaren har lämnat")


def test_ones_own_line_is_not_hidden_by_rolls_that_wait(open_page, look):
    cast = Cast()
    for _time in range(5):
        request_test(cast.gm, [cast.character.uid], "save.will")
    anna = talking(at_table(open_page, cast.owner, phone=True))
    write(anna, "Måste jag?")
    expect(anna.locator(".event", has_text="Måste jag?")).to_be_in_viewport(ratio=0.9)
    look(anna, "own-line-below-waiting-phone", full_page=False)

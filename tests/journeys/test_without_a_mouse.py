"""The table by keyboard, and by screen reader."""

import pytest
from playwright.sync_api import expect

from sessions.play.chat import say
from tests.cast import Cast
from tests.journeys.steps import await_live
from tests.table.evening import Evening

FOCUS_IS_SEEN = """() => {
  const element = document.activeElement, ring = element.closest(".chip") ?? element;
  const box = ring.getBoundingClientRect();
  const isInView = box.bottom > 0 && box.top < innerHeight && box.width > 1;
  return element !== document.body && isInView && getComputedStyle(ring).outlineStyle !== "none";
}"""


class Keys:
    """Someone at the table who has only a keyboard, and counts the presses of Tab."""

    def __init__(self, open_page, member):
        self.page, self.tabs = open_page(member), 0
        self.page.goto(f"/campaigns/{member.campaign_id}/table/")
        await_live(self.page)

    def go(self, selector, key="Tab"):
        target = self.page.locator(selector)
        expect(target.first).to_be_attached()
        for _ in range(30):
            if target.evaluate_all("all => all.includes(document.activeElement)"):
                return
            self.page.keyboard.press(key)
            self.tabs += 1
            assert self.page.evaluate(FOCUS_IS_SEEN), selector
        pytest.fail(f"The keyboard does not reach {selector}")

    def use(self, selector, key="Tab", press="Enter"):
        self.go(selector, key)
        self.page.keyboard.press(press)

    def sees(self, selector, text):
        expect(self.page.locator(selector).first).to_contain_text(text)
        expect(self.page.locator(".htmx-request")).to_have_count(0)
        assert self.page.evaluate(FOCUS_IS_SEEN)


def test_a_whole_fight_is_played_by_keyboard(server, open_page, dice, look):
    cast = Cast()
    cast.character.delete()
    Evening(cast, dice).hero("Tyra", "weapon_training:longsword", using=["longsword"], fate=1)
    gm, anna = Keys(open_page, cast.gm), Keys(open_page, cast.owner)

    gm.use("#turn a[data-dialog]")
    gm.go("[name=monster_id]")
    gm.page.keyboard.type("Troll")
    gm.use("#arrival-options summary")
    gm.use("[name=players_roll]", press="Space")
    dice += [4, 4, 4, 4, 5, 20]  # 31 life, and the first turn.
    gm.use(".panel:popover-open .primary")
    dice += [5]
    anna.use(".skip[href='#next']")
    anna.use("#next .primary")
    anna.sees("#turn", "Trollet")

    # 12 + 7 hits, and 2t6+4 takes her from 5 life to −1.
    gm.go("[data-aim]")
    gm.tabs = 0
    dice += [12, 1, 1]
    gm.use("[data-aim]", press="Space")
    look(gm.page, "keyboard-target", full_page=False)
    gm.use("#strike")
    gm.sees(".glance", "−1/5")
    gm.go("#next-turn")
    assert gm.tabs <= 5

    # Fate has it rolled again, and 2 + 7 misses. The GM's focus stays where it was.
    dice += [2]
    anna.use(".event > .fate")
    anna.sees("#hand [data-number=life]", "5/5")
    look(anna.page, "keyboard-after-fate", full_page=False)
    gm.sees("#feed", "Trollet missar Tyra")
    expect(gm.page.locator("#next-turn")).to_be_focused()
    gm.page.keyboard.press("Enter")
    anna.sees("#turn", "Din tur!")

    dice += [18, 6]
    anna.page.keyboard.press("Alt+x")
    gm.sees(".figure:has-text('Trollet')", "25/31")
    anna.page.keyboard.press("Alt+n")
    anna.sees("#turn", "Trollet")

    # A panel takes the focus, and gives it back.
    gm.sees("#turn", "Trollet")
    gm.use("[popovertarget=manoeuvres]", "Shift+Tab")
    expect(gm.page.locator("#manoeuvres")).to_be_focused()
    gm.go("#wound-amount")
    gm.page.keyboard.type("5\n")
    gm.sees(".figure:has-text('Trollet')", "20/31")
    expect(gm.page.locator("#hand [popovertarget=manoeuvres]")).to_be_focused()

    gm.page.keyboard.press("Control+k")
    gm.page.keyboard.type("avsl str")
    look(gm.page, "keyboard-palette", full_page=False)
    gm.page.keyboard.press("Enter")
    gm.use("button:has-text('Ja, avsluta striden')")
    gm.sees("#next", "Starta strid")
    expect(anna.page.locator("#order")).to_have_count(0)
    assert anna.page.evaluate(FOCUS_IS_SEEN)
    assert not dice


def test_what_is_new_is_announced_once_and_no_secret_is(server, open_page, dice):
    cast = Cast()
    evening = Evening(cast, dice)
    cast.give(fate=1)
    troll = evening.foe()
    evening.fight(troll, cast.character)
    say(cast.other, "Gammalt")
    anna = Keys(open_page, cast.owner).page
    heard = anna.locator("#announcements[aria-live=polite] p")
    expected = []

    def hears(*sentences):
        expected.extend(sentences)
        expect(heard).to_have_text(expected)

    say(cast.other, "Hemligt", to_id=cast.gm.pk)
    say(cast.other, "Spring!")
    hears("Bertil: Spring!")
    dice += [3, 4]
    say(cast.other, "/r 2d6+1")
    hears("Bertil slår 8. Tärningar: 2t6+1.")
    attack = evening.attack(troll, cast.character, 12, 3)
    hears("Aslaug tar 3 i skada. Troll 1 träffar Aslaug.")
    evening.reroll(cast.character, evening.roll(attack, "attack"), 2)
    hears("Troll 1 missar Aslaug. Klo.", "Aslaug offrade ett ödespoäng på Troll 1: Klo.")
    evening.next_turn()
    hears("Runda 1, Din tur!")
    assert anna.locator("#page :is([role=log], [role=status], [aria-live])").count() == 0

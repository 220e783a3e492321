"""How many taps the evening's commonest acts take on a screen of 360 by 640, with nothing scrolled."""

import time
from contextlib import contextmanager

import pytest
from django.conf import settings
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from monsters.actions.encounters import add_monsters
from rolls.models import Roll
from sessions.play import scenes, trials
from tests.cast import Cast, client_of
from tests.journeys.other_browsers import firefox, webkit
from tests.server import serving
from tests.table.evening import Evening

WIDTH, HEIGHT = 360, 640
# The middle of a control that is wholly on the screen, with nothing over it and nothing around it scrolled.
_WHERE = """([selector, words]) => {
  if (!document.body.dataset.live || document.querySelector(".htmx-request")) return null;
  delete sessionStorage.lastTap;
  document.onpointerdown = ({ pointerType }) => (document.body.dataset.pointer = pointerType);
  for (const each of document.querySelectorAll(selector)) {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const x = Math.round((left + right) / 2), y = Math.round((top + bottom) / 2);
    let isScrolled = false;
    for (let box = each; (box = box.parentElement); ) isScrolled ||= box.scrollTop > 0;
    const isInView = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && !isScrolled;
    const isOnTop = each.contains(document.elementFromPoint(x, y));
    if (isInView && isOnTop && `${each.ariaLabel} ${each.textContent}`.includes(words)) return [x, y];
  }
}"""


class Phone:
    pointer = "touch"

    def __init__(self):
        self.taps = 0

    def sees(self, selector, words=""):
        deadline = time.monotonic() + 20
        while not (place := self.run(_WHERE, [selector, words])):
            assert time.monotonic() < deadline, (
                selector,
                words,
                self.run("() => document.body.innerText", 0),
            )
            time.sleep(0.05)
        return place

    def tap(self, selector, words=""):
        self.touch(*self.sees(selector, words))
        self.taps += 1

    @contextmanager
    def taking(self, most, told):
        """Afterwards the latest event is `told`."""
        self.taps = 0
        yield
        self.sees("#latest .words", told)
        assert self.taps <= most


class ChromiumPhone(Phone):
    def __init__(self, open_page):
        super().__init__()
        self.open_page = open_page

    def sit(self, member):
        self.page = self.open_page(
            member, phone=True, language="en", viewport={"width": WIDTH, "height": HEIGHT}
        )
        self.page.goto(f"/campaigns/{member.campaign_id}/table/")

    def run(self, script, argument):
        return self.page.evaluate(script, argument)

    def touch(self, x, y):
        self.page.touchscreen.tap(x, y)


class DrivenPhone(Phone):
    """Their windows cannot be made so small, so the table is in a frame."""

    def __init__(self, driver, address, pointer):
        super().__init__()
        self.driver, self.address, self.pointer = driver, address, pointer
        driver.set_window_size(900, 900)

    def sit(self, member):
        member.user.language = "en"
        member.user.save()
        self.driver.get(f"{self.address}/rules/")
        session = client_of(member).cookies[settings.SESSION_COOKIE_NAME]
        self.driver.add_cookie({"name": session.key, "value": session.value})
        self.driver.execute_script(
            f"""const frame = Object.assign(document.createElement("iframe"), {{ src: arguments[0] }});
            frame.style.cssText = "display: block; width: {WIDTH}px; height: {HEIGHT}px; border: 0";
            document.body.replaceChildren(frame);""",
            f"/campaigns/{member.campaign_id}/table/",
        )

    def run(self, script, argument):
        within = "const { document, innerWidth, innerHeight } = frames[0];"
        try:
            return self.driver.execute_script(f"{within} return ({script})(arguments[0])", argument)
        except WebDriverException:
            return None  # It has not loaded yet.

    def touch(self, x, y):
        actions = ActionBuilder(self.driver, mouse=PointerInput(self.pointer, "finger"), duration=0)
        actions.pointer_action.move_to_location(x, y).pointer_down().pointer_up()
        actions.perform()


def play(phone, dice):
    cast = Cast()
    cast.character.delete()
    evening = Evening(cast, dice)
    hero = evening.mage("magic_missile", using=["dagger"], fate=1)
    others = [evening.hero(name, by=cast.other) for name in ("Björn", "Tyra", "Ulf")]
    evening.rolling([8] * 4, add_monsters, cast.gm, None, "vatte", 4)
    scenes.start_session(cast.gm)

    phone.sit(cast.gm)
    with phone.taking(3, "The GM asks for Gather information"):
        phone.tap("#dock button", "Ask")
        phone.tap("[data-sets]", "15")
        phone.tap("#ask .test", "Gather information")
    assert [roll.dc for roll in evening.waiting()] == [15] * 4
    with phone.taking(3, "Ulf received 1 fate point"):
        phone.tap("#dock button", "GM")
        phone.tap("#tools button", "Award")
        phone.tap("#awards [name=fate]", "Ulf")
    scenes.close_scene(cast.gm)
    dice[:] = [3, 2, 1, 19, 20]  # Björn, Tyra, Ulf and Ärla, and the goblins, who begin.
    with phone.taking(3, "Ambushes and traps"):
        phone.tap("#dock button", "GM")
        phone.tap("#tools a", "Start a fight")
        phone.tap("[name=encounter_id]")
    dice[:] = [2, 2, 2, 2]
    with phone.taking(3, "Four goblins attack Tyra and Ulf"):
        phone.tap(f"[data-aim='{others[1].uid}']")
        phone.tap(f"[data-aim='{others[2].uid}']")
        phone.tap("#strike", "All 4 at Tyra and Ulf")
    phone.tap("#next-turn")
    phone.sees("#turn b", "Ärla")

    def next_round(number):
        for _place in range(5):
            evening.next_turn()
        phone.sees("#turn", f"Round {number}")
        phone.sees("#turn b", "Your turn")
        time.sleep(0.5)  # Or the next is a double tap.

    phone.sit(cast.owner)
    dice[:] = [2, 3, 19, 1]
    with phone.taking(2, "Ärla misses Goblin 3"):
        phone.tap("[data-aim]", "Goblin 3")
        phone.tap("#strike", "Dagger at Goblin 3")
    next_round(2)
    with phone.taking(1, "Ärla misses Goblin 3"):
        phone.tap("#strike")
        phone.sees("#latest .d20", "3")
    with phone.taking(1, "Goblin 3 takes 1 damage"):
        phone.tap("#latest .fate", "Re-roll")
        phone.sees("#latest", "Ärla hits Goblin 3")
    next_round(3)
    dice[:] = [2]
    with phone.taking(2, "Ärla misses Goblin 1"):
        phone.tap("[data-aim]", "Goblin 1")
        phone.tap("#strike", "Dagger at Goblin 1")
    next_round(4)
    dice[:] = [2]
    with phone.taking(3, "Goblin 4 takes 3 damage"):
        phone.tap("#dock button", "Magic")
        phone.tap(".cast", "Magic missile")
        phone.tap(".recipients button", "Goblin 4")
    dice[:] = [11, 12]
    with phone.taking(2, "Ärla gets 11"):
        phone.tap("#dock button", "Roll")
        phone.tap("#tests .test", "Gather information")
    trials.request_test(cast.gm, [hero.uid], "save.will", dc=10)
    with phone.taking(1, "Ärla succeeds at Will"):
        phone.tap("#next .primary", "The GM asks for Will")
    phone.tap("#next-turn")
    phone.sees("#turn b", "Björn")
    assert not dice
    assert phone.run("() => document.body.dataset.pointer", 0) == phone.pointer
    assert Roll.objects.filter(purpose="attack").count() == 4 + 3


def test_in_chromium(open_page, dice):
    play(ChromiumPhone(open_page), dice)


# WebKitGTK's driver has no touch.
@pytest.mark.parametrize(("browser_", "pointer"), [(firefox, "touch"), (webkit, "mouse")])
def test_in_other_browsers(browser_, pointer, transactional_db, dice):
    with serving() as address, browser_() as driver:
        play(DrivenPhone(driver, address, pointer), dice)

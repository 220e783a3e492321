"""A short evening in Firefox and in WebKit."""

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from campaign.conflicts import version_of
from characters.sheet.texts import write_text
from sessions.play.chat import say
from tests.cast import PASSWORD, Cast
from tests.journeys.on_the_map import HAS_SETTLED
from tests.journeys.other_browsers import firefox, webkit
from tests.maps.dungeon import Dungeon
from tests.server import serving
from tests.table.evening import Evening

_HAS_DRAWN = "return [...document.querySelectorAll('image')].some((e) => !e.isAwaited && !e.hasFailed)"


class Visitor:
    """Each step waits for what it needs."""

    def __init__(self, driver, address):
        self.driver, self.address = driver, address
        self.until = WebDriverWait(driver, 30, 0.05, [WebDriverException]).until

    def go(self, path):
        self.driver.get(self.address + path)

    def find(self, selector):
        def shown(driver):
            found = driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed()), None)

        return self.until(shown, selector)

    def tap(self, selector):
        element = self.find(selector)
        self.driver.execute_script(
            "arguments[0].scrollIntoView({block: 'center'}); delete sessionStorage.lastTap", element
        )
        element.click()

    def sees(self, selector, text):
        self.until(lambda _: text in self.find(selector).text, text)


def walk_on_a_map(anna, cast):
    """She drags her piece three squares, up to the door, and opens it."""
    anna.driver.execute_script("document.getElementById('talk').togglePopover(false)")
    evening = Evening(cast, [])
    dungeon = Dungeon(evening, by=cast.other, at=(1.5, 1.5))
    dungeon.put(evening.foe(), 12, 3.5), dungeon.put(cast.character, 3.5, 3.5)
    anna.until(lambda driver: driver.execute_script(_HAS_DRAWN), "the tiles")
    anna.tap("[data-zoom='']")
    own = anna.find(".piece[data-in-hand]")
    anna.until(
        lambda driver: driver.execute_async_script(f"({HAS_SETTLED})().then(arguments[0])"), "the view"
    )
    step = round(own.rect["width"] / 0.88)
    ActionChains(anna.driver).click_and_hold(own).move_by_offset(step, 0).move_by_offset(
        2 * step, 0
    ).release().perform()
    anna.tap("#map-handle button")
    anna.find(".piece.monster")
    assert dungeon.square_of(cast.character) == (6.5, 3.5)


@pytest.mark.parametrize("browser_", [firefox, webkit])
def test_an_evening_and_nothing_of_it_after_signing_out(browser_, transactional_db):
    cast = Cast()
    write_text(cast.owner, cast.character, "notes", "Jag stal ringen", version_of(""))
    sheet, table = cast.character.get_absolute_url(), f"/campaigns/{cast.campaign.pk}/table/"
    with serving() as address, browser_() as driver:
        anna = Visitor(driver, address)
        anna.go(sheet)
        anna.find("[name=username]").send_keys("Anna")
        anna.find("[name=password]").send_keys(PASSWORD, Keys.ENTER)
        anna.find("body[data-live]")
        cast.give(fp=2)
        anna.sees("[data-number=improvement_points]", "8")

        anna.tap("[data-number='defence.normal']")
        anna.sees(".panel", "Defence")
        anna.tap(".panel:popover-open [popovertargetaction=hide]")

        anna.tap("#text-background summary")
        anna.find("#text-background textarea").send_keys("Born in the north")
        anna.go(table)
        driver.execute_script("document.getElementById('talk').showPopover()")
        anna.find("#chat-text").send_keys("/r 2d6+1", Keys.ENTER)
        anna.sees("#feed", "Aslaug rolls")
        say(cast.other, "Well rolled")
        anna.sees("#feed", "Well rolled")
        walk_on_a_map(anna, cast)

        driver.back()
        anna.find("#text-background .draft")
        anna.tap("#text-background .primary")
        anna.sees("#text-background > .prose", "Born in the north")
        assert "Jag stal ringen" in driver.page_source

        anna.go("/account/")
        anna.tap("[action$='/sign-out/'] button")
        anna.find(".welcome")
        for _ in "settings", "sheet":
            driver.back()
            anna.find("[name=password]")
        assert "Jag stal ringen" not in driver.page_source

"""axe finds nothing in either theme, controls fit a finger, and nothing scrolls sideways.

The fullest page of each template is looked at on a phone, without its repeated rows. DUNKEL_EVERY_ROUTE=1
takes every route, more viewers and every refused form, with all their rows, and a desktop too.
"""

import os
import re
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from tests.cast import client_of
from tests.journeys.every_page import every_page
from tests.journeys.steps import at_table
from tests.maps.dungeon import Dungeon

THOROUGH = bool(os.environ.get("DUNKEL_EVERY_ROUTE"))
INSPECT = Path(__file__).with_name("inspect.js").read_text()


def inspecting(page, url="/"):
    page.goto(url)
    page.evaluate(AXE_SCRIPT)
    page.evaluate(INSPECT)
    return page


def faults_of(browser_page, html, keep_rows=True):
    script = "async ([html, keepRows]) => { await show(html); thin(keepRows); return faults() }"
    return browser_page.evaluate(script, [html, keep_rows])


def fullest(pages):
    def kind(page):
        pieces = THOROUGH and frozenset(re.findall(r'<\w+|class="[^"]*"', page.html))
        return page.template, page.refused, pieces

    return {kind(page): page for page in sorted(pages, key=lambda page: len(page.html))}.values()


def page_templates():
    """Those that extend another, and are not themselves only there to be extended."""
    folder = settings.BASE_DIR / "templates"
    parents = {
        file.relative_to(folder).as_posix(): re.findall(r'{% extends "(.+?)"', file.read_text())
        for file in folder.rglob("*.html")
    }
    extended = {parent for found in parents.values() for parent in found}
    return {name for name, found in parents.items() if found and not name.startswith("admin/")} - extended


def test_no_page_has_a_fault(cast, open_page):
    pages = every_page(cast, THOROUGH)
    # Routes are reached through tests/permissions/, whose own test demands every one of them.
    assert not page_templates() - {page.template for page in pages}, "every_page does not reach these"

    found = {}
    for phone in (True, False) if THOROUGH else (True,):
        browser_page = inspecting(open_page(phone=phone))
        for page in fullest(pages):
            for fault in faults_of(browser_page, page.html, keep_rows=THOROUGH and phone):
                found.setdefault(fault, f"{page}, {'phone' if phone else 'desktop'}")
    assert not found, "\n".join(f"{where}: {fault}" for fault, where in found.items())


def test_each_kind_of_fault_is_found(cast, open_page):
    page = inspecting(open_page(phone=True))
    sound = client_of(None).get(reverse("accounts:sign_in")).text
    assert faults_of(page, sound) == []
    for fault, flaw in {
        "label (light)": "<details><summary>More</summary><input></details>",
        "heading-order (light)": "<h4>Too deep</h4>",
        "color-contrast (dark)": '<font color="#222222">Ink on ink</font>',
        "color-contrast (light)": '<div popover class="panel"><font color="#dddddd">Pale</font></div>',
        "small target": '<nav aria-label="Tiny"><a href="/">x</a></nav>',
        "scrolls sideways:": f"<pre>{'wide ' * 30}</pre>",
        "scrolls sideways with long names": "<pre>Aslaug</pre>",
    }.items():
        found = faults_of(page, sound.replace("</main>", flaw + "</main>"))
        assert [each[: len(fault)] for each in found] == [fault], found
    assert faults_of(page, sound.replace("h1>", "h2>"))[0].startswith("page-has-heading-one")


def test_what_scripts_add_to_a_page_has_no_fault(cast, open_page):
    page = inspecting(open_page(cast.gm, phone=True, language="en"), cast.campaign.get_absolute_url())
    page.get_by_role("button", name="New day").click()
    expect(page.locator(".toast")).to_be_visible()
    page.get_by_role("button", name="Award", exact=True).click()
    expect(page.locator("#award [role=alert]")).to_be_visible()
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    assert page.evaluate("faults()") == []


def test_a_map_in_play_has_no_fault(evening, open_page):
    dungeon, troll = Dungeon(evening, using=["dagger"]), evening.foe()
    dungeon.put(troll, 5.5, 5.5), evening.fight(dungeon.tyra, troll)
    for member in evening.anna, evening.gm:
        page = at_table(open_page, member, phone=True)
        expect(page.locator(".piece")).to_have_count(2)
        page.evaluate(AXE_SCRIPT)
        page.evaluate(INSPECT)
        assert page.evaluate("faults()") == []

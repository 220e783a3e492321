"""Real browsers on the real server."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from benchmarks.installed_chromium import OFFLINE_FLAGS, chromium_path
from tests.cast import client_of
from tests.journeys.pace import make_steps_wait, paced
from tests.server import serving

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def chromium():
    """The options with which to launch it."""
    path = chromium_path()
    if not path:
        notice = "No Chromium on PATH, so the browser tests cannot run."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(notice)
    return {"executable_path": path, "args": OFFLINE_FLAGS}


@pytest.fixture(scope="package")
def browser(chromium):
    # Under Playwright's event loop Django uses another connection, and would later find this one cut.
    connection.close()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright's event loop makes Django take the test's own queries for asynchronous ones.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        make_steps_wait(patch)
        yield playwright.chromium.launch(**chromium)


@pytest.fixture
def server(browser, transactional_db):
    with serving() as address:
        yield address


def _is_our_fault(reply):
    return reply.status >= 500 and reply.headers.get("server") != "proxy"


@pytest.fixture
def open_page(browser, server):
    """`open_page(who)` is a browser of its own, signed in as a member or user if one is given.

    Script errors, CSP violations and server errors fail the test. Steps wait as pace.py says.
    """
    opened, faults = ExitStack(), []

    def open_(who=None, *, phone=False, language="sv", **options):
        device = PHONE if phone else DESKTOP
        context = browser.new_context(base_url=server, locale=language, **device | options)
        opened.enter_context(context)
        if options.get("java_script_enabled", True):
            opened.enter_context(paced(context))
        if who:
            user = getattr(who, "user", who)
            user.language = language
            user.save()
            session = client_of(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": server}])
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        context.on("response", lambda reply: _is_our_fault(reply) and faults.append(f"500 from {reply.url}"))
        context.set_default_timeout(15_000)
        return context.new_page()

    with opened:
        yield open_
    assert not faults


@pytest.fixture
def look():
    """Checks that nothing scrolls sideways, and saves a picture if DUNKEL_SCREENSHOTS names a folder."""

    def look_at(page, name, full_page=True):
        if folder := os.environ.get("DUNKEL_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}.png", full_page=full_page)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], name

    return look_at

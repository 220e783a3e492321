"""From a tap in one real browser to the change drawn in another."""

from django.conf import settings
from playwright.async_api import Browser, Page, async_playwright

from benchmarks.installed_chromium import OFFLINE_FLAGS, chromium_path
from benchmarks.server.campaigns import Group

_NOW = "performance.timeOrigin + performance.now()"
_NOTE_TAPS = f"addEventListener('click', () => window.tapped = {_NOW}, true)"
# A timer set in an animation frame runs once that frame has been drawn.
_AWAIT_CHANGE = f"""() => {{
  window.drawn = new Promise((done) => document.addEventListener(
    "page:changed", () => requestAnimationFrame(() => setTimeout(() => done({_NOW}))), {{ once: true }}
  ));
}}"""
_DOUBLE_TAP_MS = 550


async def taps(origin: str, group: Group, rounds: int) -> list[float]:
    """The GM taps "next turn" on a desktop, and a player's phone shows it. Empty without Chromium."""
    if not (path := chromium_path()):
        return []
    times = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=OFFLINE_FLAGS)
        gm = await opened(browser, origin, group, 0, 1280, 900)
        player = await opened(browser, origin, group, 1, 360, 740)
        await gm.evaluate(_NOTE_TAPS)
        for _ in range(rounds):
            await gm.wait_for_timeout(_DOUBLE_TAP_MS)
            await player.evaluate(_AWAIT_CHANGE)
            await gm.click("#next-turn")
            times.append((await player.evaluate("window.drawn") - await gm.evaluate("window.tapped")) / 1000)
    return times


async def opened(browser: Browser, origin: str, group: Group, seat: int, width: int, height: int) -> Page:
    context = await browser.new_context(viewport={"width": width, "height": height})
    await context.add_cookies(
        [{"name": settings.SESSION_COOKIE_NAME, "value": group.logins[seat], "url": origin}]
    )
    page = await context.new_page()
    await page.goto(f"{origin}/campaigns/{group.campaign_id}/table/")
    await page.wait_for_selector("body[data-live]")
    return page

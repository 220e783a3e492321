"""What every journey does in a browser."""

from playwright.sync_api import expect


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(within, name):
    within.get_by_role("link", name=name, exact=True).click()


def number(page, key):
    """A number on the sheet, or on the page that spends it."""
    return page.locator(f"[data-number='{key}'] > b, b[data-number='{key}']")


def await_live(page):
    expect(page.locator("body")).to_have_attribute("data-live", "on")


def at_table(open_page, member, phone=False, query=""):
    page = open_page(member, phone=phone)
    page.goto(f"/campaigns/{member.campaign_id}/table/{query}")
    await_live(page)
    return page


def talking(page):
    """With the feed and the chat pulled up, on a phone."""
    page.click("#dock [popovertarget=talk]")
    return page


def tool(page, name):
    """One of the GM's, on a laptop."""
    press(page, "Verktyg")
    page.locator("#tools").get_by_text(name, exact=True).click()
    return dialog(page)


def dialog(page):
    return page.locator(".panel:popover-open").last


def aim(page, *names):
    for name in names:
        page.locator("[data-aim]", has_text=name).click()


def latest(page):
    """The newest event in the feed."""
    return page.locator(".event").first

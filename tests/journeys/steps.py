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


def at_table(open_page, member, phone=False):
    page = open_page(member, phone=phone)
    page.goto(f"/campaigns/{member.campaign_id}/table/")
    await_live(page)
    return page

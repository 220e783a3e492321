"""Fingers and the mouse on a map. Places are in squares of 1.5 m, where (2.5, 0.5) is the middle of one."""

from tests.journeys.pace import await_rest

_ON_SCREEN = """([x, y]) => {
    const { a, d, e, f } = document.querySelector("#map-ground svg").getScreenCTM();
    return { x: a * x + e, y: d * y + f };
}"""
HAS_SETTLED = """async () => {
    const box = () => document.querySelector("#map-ground svg").getAttribute("viewBox");
    const frame = () => new Promise(requestAnimationFrame), before = box();
    await frame(), await frame(), await frame();
    return before && before === box();
}"""


def on_screen(page, x, y):
    while not page.evaluate(HAS_SETTLED):
        pass
    return page.evaluate(_ON_SCREEN, [1.5 * x, 1.5 * y])


def _has_touch(page):
    return page.viewport_size["width"] < 500


def tap_at(page, x, y):
    spot = on_screen(page, x, y)
    assert page.evaluate("({x, y}) => Boolean(document.elementFromPoint(x, y)?.closest('#map-window'))", spot)
    (page.touchscreen.tap if _has_touch(page) else page.mouse.click)(**spot)
    await_rest(page)


def touch(page, *moments):
    """Each moment has the fingers that are down."""
    session = page.context.new_cdp_session(page)
    for place, fingers in enumerate(moments):
        kind = "touchEnd" if not fingers else "touchMove" if place else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.detach()


def drag(page, start, end, before_letting_go=lambda: None):
    first, last = on_screen(page, *start), on_screen(page, *end)
    spots = [
        {axis: first[axis] + (last[axis] - first[axis]) * step / 5 for axis in "xy"} for step in range(6)
    ]
    if _has_touch(page):
        session = page.context.new_cdp_session(page)
        for place, spot in enumerate(spots):
            kind = "touchMove" if place else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [spot]})
        before_letting_go()
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        page.mouse.move(**first)
        page.mouse.down()
        for spot in spots:
            page.mouse.move(**spot)
        before_letting_go()
        page.mouse.up()
    await_rest(page)


def piece(page, name):
    return page.locator(f".piece[aria-label^='{name}']")


def square_of(page, name):
    x, y, _size = map(float, piece(page, name).get_attribute("data-at").split())
    return round(x / 1.5, 2), round(y / 1.5, 2)


def take_up(page, *labels):
    for label in labels:
        page.locator("#map").get_by_role("button", name=label, exact=True).last.click()

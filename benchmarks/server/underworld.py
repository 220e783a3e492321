"""Moves on a large map, and what a player's browser loads and draws of it."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

import uvloop
from playwright.async_api import Page, async_playwright

from benchmarks.installed_chromium import OFFLINE_FLAGS, chromium_path
from benchmarks.server import chromium
from benchmarks.server.browsers import PATIENCE_SECONDS, Table, seated
from benchmarks.server.campaigns import Group
from benchmarks.server.caverns import ROOMS, Caverns, spot
from benchmarks.server.one_by_one import Times, floors

MOVES_BETWEEN = 5_000
_SLOWED = 4
_STEPS_OF_A_DRAG = 120
_LOADED = "performance.getEntries().filter((each) => 'transferSize' in each).map((each) => each.toJSON())"
# The finger moves once in each frame, so the frames come as fast as the page can follow it.
_DRAG = """async ([selector, steps]) => {
  const target = document.querySelector(selector), { x, y } = target.getBoundingClientRect();
  const send = (type, step) => target.dispatchEvent(new PointerEvent(type, {
    bubbles: true, isPrimary: true, pointerType: "touch",
    clientX: x + 20 + 90 * Math.sin(step / 12), clientY: y + 20 + 60 * Math.sin(step / 7),
  }));
  send("pointerdown", 0);
  const begun = performance.now();
  for (let step = 1; step <= steps; step++) {
    send("pointermove", step);
    await new Promise(requestAnimationFrame);
  }
  const rate = (1000 * steps) / (performance.now() - begun);
  send("pointercancel", 0);
  return rate;
}"""


@dataclass
class OnTheMap:
    times: Times = field(default_factory=lambda: defaultdict(list))
    in_chromium: dict[str, float] = field(default_factory=dict)
    """Empty without Chromium."""


def measure(origin: str, group: Group) -> OnTheMap:
    caverns, found = Caverns(group), OnTheMap()
    uvloop.run(_walk(origin, caverns, 0, found.times, "move"))
    caverns.wander(MOVES_BETWEEN)
    caverns.begin_at(len(group.hero_uids))
    uvloop.run(_walk(origin, caverns, len(group.hero_uids), found.times, "move_after_5000"))
    found.in_chromium = uvloop.run(_in_chromium(origin, group))
    return found


async def _walk(origin: str, caverns: Caverns, first_row: int, times: Times, name: str) -> None:
    """Each move is a whole turn's: 9 m and a bit, round a doorpost, into a room that is new."""
    async with seated(origin, caverns.group) as table, table.live():
        for column in range(1, ROOMS):
            for seat, uid in enumerate(caverns.group.hero_uids, 1):
                await floors(table, times[f"floor_between_{name}s"])
                x, y = spot(column, first_row + seat - 1, 3.5, 2.5 + 2 * (column % 2))
                path = f"{table.gm.page}maps/{caverns.map_id}/pieces/{uid}/move/"
                times[name].append(await _fan_out(table, seat, path, {"x": x, "y": y, "snap": "true"}))


async def _fan_out(table: Table, seat: int, path: str, fields: dict[str, Any]) -> float:
    start = perf_counter()
    async with asyncio.timeout(PATIENCE_SECONDS):
        waits = [each.until_shown(each.shown + 1) for each in table.browsers]
        await asyncio.gather(table.browsers[seat].submit(path, fields), *waits)
    return perf_counter() - start


async def _in_chromium(origin: str, group: Group) -> dict[str, float]:
    """With all the map explored, and an empty cache."""
    if not (path := chromium_path()):
        return {}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=OFFLINE_FLAGS)
        pages = [
            await chromium.opened(browser, origin, group, 1, *size) for size in ((1280, 900), (360, 740))
        ]
        loads = [await _loaded(each) for each in pages]
        phone = pages[-1]
        await (await phone.context.new_cdp_session(phone)).send(
            "Emulation.setCPUThrottlingRate", {"rate": _SLOWED}
        )
        return {
            "map_js_gzip_kb": sum(each["encodedBodySize"] for each in loads[0] if "/js/map/" in each["name"])
            / 1000,
            "map_first_view_kb": max(sum(each["transferSize"] for each in load) for load in loads) / 1000,
            "drag_fps": await phone.evaluate(_DRAG, [".piece[data-in-hand]", _STEPS_OF_A_DRAG]),
            "pan_fps": await phone.evaluate(_DRAG, ["#map-ground", _STEPS_OF_A_DRAG]),
        }


async def _loaded(page: Page) -> list[dict[str, Any]]:
    await page.wait_for_selector(".picture image")
    await page.wait_for_function(
        "() => ![...document.querySelectorAll('.picture image')].some((each) => each.isAwaited)"
    )
    return list(await page.evaluate(_LOADED))

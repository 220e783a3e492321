"""One request at a time."""

import re
from collections import defaultdict
from collections.abc import Awaitable
from time import perf_counter

import aiohttp

from benchmarks.server.browsers import Table, seated
from benchmarks.server.campaigns import Group

Times = defaultdict[str, list[float]]
"""Seconds, by what was timed."""

_WARMING_ROUNDS = 10
_PURCHASES = 30
_FLOORS_IN_A_ROW = 7  # Alone between heavier requests the floor is slower, which would flatter the rest.


async def _timed(times: list[float], request: Awaitable[object]) -> None:
    start = perf_counter()
    await request
    times.append(perf_counter() - start)


async def floors(table: Table, times: list[float]) -> None:
    for _ in range(_FLOORS_IN_A_ROW):
        await _timed(times, table.gm.get(f"/floor/{table.group.campaign_id}/"))


async def pages_and_deeds(origin: str, usual: Group, long: Group, rounds: int) -> Times:
    """All take turns, so that a slow moment of the machine falls on all alike."""
    async with seated(origin, usual) as table, seated(origin, long) as long_table:
        for count in _WARMING_ROUNDS, rounds:
            times = Times(list)
            for turn in range(count):
                for each, suffix in ((table, ""), (long_table, "_10x"))[:: 1 if turn % 2 else -1]:
                    await _round(each, turn % len(usual.hero_ids), times, suffix)
        for turn in range(_PURCHASES):
            place = turn % len(usual.hero_ids)
            player, sheet = table.browsers[place + 1], f"/characters/{usual.hero_ids[place]}/"
            await player.post(f"{sheet}improve/buy/", {"choice": "life"}, page=sheet)
            await _timed(times["sheet_after_purchase"], player.get(sheet))
    return times


async def _round(table: Table, place: int, times: Times, suffix: str) -> None:
    """Each page is fetched just after a change to it."""
    group, player = table.group, table.browsers[place + 1]
    await floors(table, times["floor"])
    await _timed(times["award" + suffix], table.gm.post(*table.act("award")))
    await _timed(times["sheet" + suffix], player.get(f"/characters/{group.hero_ids[place]}/"))
    await _timed(times["attack" + suffix], table.gm.post(*table.act("attack")))
    await _timed(times["table" + suffix], player.get(player.page))


async def forecasts(origin: str, group: Group, rounds: int) -> list[float]:
    times: list[float] = []
    address = f"/campaigns/{group.campaign_id}/monsters/encounters/{group.encounter_id}/forecast/"
    async with seated(origin, group) as table:
        if not re.search(r"spelades 1\D?000 gånger", (await table.gm.get(address)).decode()):
            raise RuntimeError("The forecast did not play 1,000 fights.")
        for _ in range(rounds):
            await _timed(times, table.gm.get(address))
    return times


async def script_and_style(origin: str, group: Group) -> dict[str, int]:
    """The bytes that the server sends for each, to a GM or to a player."""
    async with seated(origin, group) as table:
        pages = b"".join([await browser.get(browser.page) for browser in table.browsers]).decode()
    sizes = {}
    async with aiohttp.ClientSession(auto_decompress=False, raise_for_status=True) as http:
        for address in sorted(set(re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', pages))):
            async with http.get(origin + address, headers={"Accept-Encoding": "gzip"}) as reply:
                sizes[address] = len(await reply.read())
    return sizes

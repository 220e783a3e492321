"""Live tables: from the GM's POST until all six browsers hold the change."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from time import perf_counter

from benchmarks.server.browsers import ACTS, Table, seated
from benchmarks.server.campaigns import Group
from benchmarks.server.one_by_one import Times, floors
from benchmarks.server.process import Server

SECONDS_BETWEEN_ACTS = 10
_PAUSE_SECONDS = 0.02
_ROUNDS_A_SITTING = 6
_JOINING_AT_ONCE = 4


async def one_table(origin: str, group: Group, sittings: int) -> Times:
    """Each sitting has new connections, since it matters how they fall between the workers."""
    times = Times(list)
    for sitting in range(sittings + 1):
        async with seated(origin, group) as table, table.live():
            for name in ACTS * _ROUNDS_A_SITTING:
                await asyncio.sleep(_PAUSE_SECONDS)
                seconds, lost = await table.fan_out(name)
                if lost:
                    raise RuntimeError("An update was lost with a single table.")
                if sitting:
                    times[name].append(seconds)
                if sitting and name == ACTS[-1]:
                    await floors(table, times["floor"])
    return times


@dataclass
class Load:
    tables: int
    times: Times = field(default_factory=lambda: Times(list))
    lost: int = 0
    rss_mb: float = 0


class Hall(AsyncExitStack):
    """Tables that stay live from one measurement to the next."""

    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server = server
        self._tables: list[Table] = []
        self._chance = random.Random(1)

    async def fill(self, groups: Sequence[Group]) -> None:
        """Seat those of them that are not yet here."""

        async def one(group: Group) -> None:
            table = await self.enter_async_context(seated(self._server.origin, group))
            await self.enter_async_context(table.live())
            self._tables.append(table)

        for start in range(len(self._tables), len(groups), _JOINING_AT_ONCE):
            await asyncio.gather(*map(one, groups[start : start + _JOINING_AT_ONCE]))

    async def play(self, turns: int) -> Load:
        """Each table acts once in every ten seconds, at a random moment of them, whatever the others do."""
        load, start = Load(len(self._tables)), perf_counter()

        async def play_at(table: Table, first: int) -> None:
            for turn in range(turns):
                moment = (turn + self._chance.random()) * SECONDS_BETWEEN_ACTS
                await asyncio.sleep(start + moment - perf_counter())
                seconds, lost = await table.fan_out(act := ACTS[(first + turn) % len(ACTS)])
                load.times[act].append(seconds)
                load.lost += lost

        playing = asyncio.gather(*(play_at(table, place) for place, table in enumerate(self._tables)))
        while not playing.done():
            await asyncio.wait([playing], timeout=2)
            load.rss_mb = max(load.rss_mb, self._server.largest_rss_mb())
        playing.result()
        return load

"""One table in play, first alone and then beside the hog."""

import asyncio
import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle

import django

from benchmarks.server import hog
from benchmarks.server.browsers import ACTS, Table, seated
from benchmarks.server.campaigns import Group
from benchmarks.server.one_by_one import Times
from benchmarks.server.process import Server, peak_rss_mb

_SECONDS_BETWEEN_ACTS = 0.1
_ACTS_ALONE = 200


@dataclass
class Beside:
    alone: Times = field(default_factory=lambda: Times(list))
    crowded: Times = field(default_factory=lambda: Times(list))
    peak_rss_mb: float = 0
    hog_seconds: dict[str, float] = field(default_factory=dict)


async def measure(server: Server, group: Group, supplies: hog.Supplies) -> Beside:
    found, loop = Beside(), asyncio.get_running_loop()
    until, over = multiprocessing.Pipe(duplex=False)
    # In processes of their own, so that they take no turns with the clients that are timed.
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), django.setup) as apart, over:
        await asyncio.gather(*(loop.run_in_executor(apart, time.sleep, 1) for _each in range(2)))
        async with seated(server.origin, group) as table, table.live():
            await _play(table, Times(list), lambda count: count == len(ACTS) * 2)
            await _play(table, found.alone, lambda count: count == _ACTS_ALONE)
            watching = loop.run_in_executor(apart, peak_rss_mb, server.process.pid, until)
            hogging = loop.run_in_executor(apart, hog.run, server.origin, supplies)
            await _play(table, found.crowded, lambda count: hogging.done())
    found.hog_seconds, found.peak_rss_mb = await hogging, await watching
    return found


async def _play(table: Table, times: Times, is_over: Callable[[int], bool]) -> None:
    for count, act in enumerate(cycle(ACTS)):
        if is_over(count):
            return
        await asyncio.sleep(_SECONDS_BETWEEN_ACTS)
        seconds, lost = await table.fan_out(act)
        if lost:
            raise RuntimeError("An update was lost beside the hog.")
        times[act].append(seconds)

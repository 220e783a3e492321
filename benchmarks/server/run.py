"""The measurements, in order."""

import gc
import os
import sys
import time
from dataclasses import dataclass, field
from statistics import quantiles

import uvloop
from django.core.management import call_command
from django.db import connection

from benchmarks.server import chromium, hog, neighbour, one_by_one, tables, underworld
from benchmarks.server.campaigns import Group, generate
from benchmarks.server.one_by_one import Times
from benchmarks.server.process import Server, serving
from benchmarks.server.tables import Hall, Load

EVENINGS = 50
TABLES = 200
HELD_WITHIN_SECONDS = 0.5
"""The machine holds a load that loses nothing and has each act's 95th percentile within this."""
_WITH_A_HISTORY = 100
_TURNS_OF_A_STEP = 3
_START = time.monotonic()


@dataclass(frozen=True)
class Plan:
    rounds: int
    forecasts: int
    sittings: int
    turns_under_load: int
    evenings_under_load: int
    taps: int
    loads: tuple[int, ...]
    """The numbers of tables to try."""


QUICK = Plan(40, 3, 3, turns_under_load=2, evenings_under_load=1, taps=0, loads=(TABLES,))
FULL = Plan(
    150, 9, 8, turns_under_load=5, evenings_under_load=EVENINGS, taps=40, loads=(TABLES, 300, 400, 500, 600)
)


@dataclass
class Measured:
    plan: Plan
    workers: int
    times: Times
    fan_outs: Times
    sizes: dict[str, int]
    beside: neighbour.Beside = field(default_factory=neighbour.Beside)
    on_the_map: underworld.OnTheMap = field(default_factory=underworld.OnTheMap)
    loads: list[Load] = field(default_factory=list)


def p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def is_held(load: Load) -> bool:
    return not load.lost and max(map(p95, load.times.values())) <= HELD_WITHIN_SECONDS


def _say(what: str) -> None:
    print(f"{time.monotonic() - _START:4.0f} s  {what} ...", file=sys.stderr)


def measure(plan: Plan, workers: int) -> Measured:
    _say("Generating campaigns")
    call_command("migrate", verbosity=0)
    with serving(workers) as server:  # Started first, so that its daily backup has nothing to copy.
        usual, live, hogs, neighbours, explorers = generate(EVENINGS, 5)
        [long] = generate(EVENINGS * 10)
        crowd = generate(plan.evenings_under_load, _WITH_A_HISTORY)
        crowd += generate(1, max(plan.loads) - _WITH_A_HISTORY)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
        os.sync()
        server.wait_until_ready()
        gc.freeze()  # A pause of the client's would be counted as the server's.
        measured = uvloop.run(_measure(plan, workers, server, usual, long, live, crowd))
    measured.on_the_map = on_a_map(workers, explorers)
    measured.beside = beside_the_hog(workers, hogs, neighbours)
    return measured


def on_a_map(workers: int, explorers: Group) -> underworld.OnTheMap:
    _say("Timing moves on a map")
    with serving(workers) as server:
        server.wait_until_ready()
        return underworld.measure(server.origin, explorers)


def beside_the_hog(workers: int, hogs: Group, neighbours: Group) -> neighbour.Beside:
    """On a new server, whose memory holds nothing of the tables before."""
    _say("Timing a table beside the hog")
    with serving(workers) as server:
        supplies = hog.supplies_for(hogs)
        server.wait_until_ready()
        return uvloop.run(neighbour.measure(server, neighbours, supplies))


async def _measure(
    plan: Plan, workers: int, server: Server, usual: Group, long: Group, live: Group, crowd: list[Group]
) -> Measured:
    _say("Timing pages and actions")
    forecasts = await one_by_one.forecasts(server.origin, usual, plan.forecasts)
    times = await one_by_one.pages_and_deeds(server.origin, usual, long, plan.rounds)
    times["forecast"] = forecasts
    _say("Timing one table")
    fan_outs = await tables.one_table(server.origin, live, plan.sittings)
    times["floor_between_fanouts"] = fan_outs.pop("floor")
    measured = Measured(
        plan, workers, times, fan_outs, await one_by_one.script_and_style(server.origin, live)
    )
    if plan.taps and (taps := await chromium.taps(server.origin, live, plan.taps)):
        times["tap_in_chromium"] = taps
    await _under_load(measured, server, crowd)
    return measured


async def _under_load(measured: Measured, server: Server, crowd: list[Group]) -> None:
    """More and more tables, for as long as the machine holds them."""
    async with Hall(server) as hall:
        for count in measured.plan.loads:
            if all(map(is_held, measured.loads)):
                _say(f"Timing {count} tables")
                await hall.fill(crowd[:count])
                measured.loads.append(
                    await hall.play(measured.plan.turns_under_load if count == TABLES else _TURNS_OF_A_STEP)
                )

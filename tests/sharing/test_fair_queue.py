"""Who is served next."""

import asyncio
import random
from collections import Counter

import pytest
from anyio.from_thread import start_blocking_portal

from common.fair_queue import FairQueue
from dunkel.server.threads import Threads


@pytest.fixture
def run():
    with start_blocking_portal() as portal:  # This thread may have Playwright's event loop.
        yield portal.call


def test_one_who_has_asked_for_much_is_served_in_rotation_with_the_rest(run):
    queue, served = FairQueue(places=1, per_visitor=1), []

    async def job(name):
        async with queue.turn(name[0]):
            served.append(name)
            await asyncio.sleep(0)

    async def all_at_once():
        await asyncio.gather(*map(job, ["a1", "a2", "a3", "a4", "b1", "b2", "c1"]))

    run(all_at_once)
    assert served == ["a1", "b1", "c1", "a2", "b2", "a3", "a4"]


def test_no_limit_is_passed_and_no_place_is_lost_whoever_gives_up(run):
    queue, chance = FairQueue(places=5, per_visitor=3, per_group=2), random.Random(1)
    running, most = Counter(), Counter()

    async def job(visitor, group):
        nonlocal most
        async with queue.turn(visitor, group):
            running.update(["all", visitor, group])
            most |= running
            try:
                for _step in range(chance.randrange(1, 9)):
                    await asyncio.sleep(0)
            finally:
                running.subtract(["all", visitor, group])

    async def evening(quitters):
        jobs = [
            asyncio.create_task(job(chance.choice("aaaabc"), chance.choice([1, 2, None]))) for _ in range(400)
        ]
        for quitter in chance.sample(jobs, quitters):
            await asyncio.sleep(0)
            quitter.cancel()
        await asyncio.wait_for(asyncio.wait(jobs), 30)

    run(evening, 200)
    most.clear()
    run(evening, 0)
    assert [most[each] for each in ("all", "a", 1, 2)] == [5, 3, 2, 2]


def test_only_one_who_floods_has_to_rest(run, monkeypatch):
    rested = []
    monkeypatch.setattr(FairQueue, "rest", lambda queue, visitor, seconds: rested.append(visitor))
    threads = Threads("test", 3, per_visitor=1)

    async def all_at_once():
        await asyncio.gather(*(threads.run(visitor, int) for visitor in ["hog"] * 30 + ["browser"] * 6))

    run(all_at_once)
    assert set(rested) == {"hog"}

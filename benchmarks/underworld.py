"""Makes levels, and checks their risk by a forecast with other dice.

    python -m benchmarks.underworld [SEEDS]

Each seed is tried for parties of level 1, 3 and 6. The figures are in docs/underworld.md.
"""

import sys
import time
from itertools import product
from multiprocessing import Pool
from random import Random
from statistics import median

from benchmarks.forecast import party
from rules.options import Options
from rules.tables.book import BOOK
from rules.underworld.level import BANDS, ROOMS, Order
from rules.underworld.making import new_level
from rules.underworld.tables import DWELLERS
from rules.underworld.tuning import Tuner

PARTY_LEVELS = (1, 3, 6)
RUNS = 500
CHOICES = list(product(ROOMS, DWELLERS, BANDS))


def trial(case: tuple[int, int]) -> tuple[int, Order, float, float]:
    """The seeds go through every size, folk and danger in turn."""
    seed, party_level = case
    size, dwellers, danger = CHOICES[seed * 7 % len(CHOICES)]
    order, tuner = (
        Order(seed=seed, size=size, dwellers=dwellers, danger=danger),
        Tuner(party(party_level), BOOK, Options()),
    )
    began = time.process_time()
    level, _dug = new_level(order, tuner)
    return party_level, order, time.process_time() - began, tuner.risk(level, RUNS, Random(f"other {seed}"))


def main(seeds: int) -> None:
    results = []
    with Pool() as pool:
        for party_level, order, seconds, risk in pool.imap(trial, product(range(seeds), PARTY_LEVELS)):
            band = BANDS[order.danger]
            results.append((party_level, band.least <= risk <= band.most, seconds))
            print(
                f"  Level {party_level}, {order}: {risk:.0%}, {seconds:.1f} s",
                "MISSED" * (not results[-1][1]),
                flush=True,
            )
    for party_level in PARTY_LEVELS:
        _levels, hits, times = zip(*(each for each in results if each[0] == party_level), strict=True)
        spent = f"{median(times):.1f} s, at most {max(times):.1f} s"
        print(f"Level {party_level}: {sum(hits)} of {seeds} in their band; {spent}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)

"""For a room with foes: the bands that it could hold, from the least to the worst."""

from functools import cache
from random import Random

from rules.monsters.bestiary import bestiary
from rules.monsters.worth import worth_of
from rules.underworld.level import MOST_FOES, Role
from rules.underworld.tables import BEASTS, Dwellers

Foes = tuple[str, ...]

SHARES: dict[Role, float] = {"guards": 1, "beast": 1.2, "leader": 1.7}
"""How much of the danger each has."""
_RUNG = 1.13
_GOOD_COUNTS = range(2, 7)


def threat_of(foes: Foes) -> float:
    """A first guess, by FP. Many are worse than their sum."""
    return float(sum(map(_points, foes)) * len(foes) ** 0.2)


@cache
def _points(key: str) -> int:
    return worth_of(bestiary()[key].block).points


def bands_for(role: Role, folk: Dwellers) -> list[Foes]:
    """One base form, with perhaps one of another sort. No follower outranks a leader."""
    if role == "beast":
        return [(key,) * count for key in folk.beasts for count in range(1, BEASTS[key].most + 1)]
    plain = [(key,) * count for key in folk.ranks for count in range(1, MOST_FOES)]
    if role == "leader":
        led = [(key, *band) for key in folk.leaders for band in ((), *plain)]
        return [
            each
            for each in led
            if all(_points(key) < _points(each[0]) or key == folk.leaders[0] == each[0] for key in each[1:])
        ]
    return plain + [
        (*band, key) for band in plain for key in folk.variants if _points(key) > _points(band[0])
    ]


def ladder_for(role: Role, folk: Dwellers, lot: Random) -> list[Foes]:
    """Of bands that are much alike in threat one is drawn, and rather one of a handy size."""
    left, ladder = sorted(bands_for(role, folk), key=threat_of), []
    while left:
        alike = [each for each in left if threat_of(each) <= _RUNG * threat_of(left[0])]
        ladder.append(lot.choice([each for each in alike if len(each) in _GOOD_COUNTS] or alike))
        left = left[len(alike) :]
    return ladder

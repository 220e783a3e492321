"""Many fights, counted."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import NormalDist

from rules.forecast.combatants import Combatant
from rules.forecast.seeded_dice import OutOfStepsError, SeededDice
from rules.forecast.simulated_fight import Assumptions, FightResult, SimulatedFight
from rules.options import Options
from rules.play.questions import Who
from rules.text import Refused, Text

FIGHTS = 1000
LEAST_FIGHTS = 20
MAX_STEPS = 2_000_000
_Z = NormalDist().inv_cdf(0.975)
_AS_THINGS_STAND = Assumptions()


@dataclass(frozen=True)
class Chance:
    """A share of the fights, with Wilson's 95% interval, which holds also near none and all."""

    count: int
    fights: int

    @property
    def share(self) -> float:
        return self.count / self.fights

    @property
    def low(self) -> float:
        return self._bound(-1) if self.count else 0.0

    @property
    def high(self) -> float:
        return self._bound(1) if self.count < self.fights else 1.0

    def _bound(self, sign: int) -> float:
        spread = _Z * sqrt(self.count * (1 - self.share) + _Z**2 / 4)
        return (self.count + _Z**2 / 2 + sign * spread) / (self.fights + _Z**2)


@dataclass(frozen=True)
class Risk:
    who: Who
    falls: Chance
    """Is put out of the fight at some point: felled, killed or paralysed."""
    dies: Chance


@dataclass(frozen=True)
class Outlook:
    fights: int
    won: Chance
    lost: Chance
    undecided: Chance
    someone_dies: Chance
    risks: tuple[Risk, ...]
    rounds: tuple[int, ...]
    """The length of each fight, the shortest first."""

    def rounds_within(self, percent: int) -> int:
        """The round by which so many of the fights are over."""
        return self.rounds[max(1, ceil(self.fights * percent / 100)) - 1]

    def spread(self, most: int) -> list[tuple[range, Chance]]:
        """At most so many spans of rounds. All are equally long but the last, which takes the rare rest."""
        width = ceil(self.rounds_within(99) / most)
        starts = range(1, self.rounds_within(99) + 1, width)
        spans = map(range, starts, [*starts[1:], self.rounds[-1] + 1])
        return [(span, Chance(sum(each in span for each in self.rounds), self.fights)) for span in spans]


def forecast(
    party: Sequence[Combatant],
    foes: Sequence[Combatant],
    options: Options,
    assumptions: Assumptions = _AS_THINGS_STAND,
    *,
    seed: int = 0,
    fights: int = FIGHTS,
    steps: int = MAX_STEPS,
) -> Outlook:
    """Plays fewer fights if the `steps` run out. Raises `Refused` for an empty side, or too few fights."""
    if not party:
        raise Refused(Text("A forecast needs a character to fight.", "En prognos kräver en figur som slåss."))
    if not foes:
        raise Refused(
            Text("Add a monster to get a forecast.", "Lägg till ett monster, så får du en prognos.")
        )
    fight = SimulatedFight(party, foes, options, assumptions, SeededDice(seed, steps))
    endings: Counter[FightResult] = Counter()
    lengths, falls, deaths, fatal = [], [0] * len(party), [0] * len(party), 0
    with suppress(OutOfStepsError):
        for _ in range(fights):
            ending, rounds = fight.play()
            endings[ending] += 1
            lengths.append(rounds)
            fatal += any(state.health.is_dead for state in fight.party)
            for place, state in enumerate(fight.party):
                falls[place] += state.has_fallen
                deaths[place] += state.health.is_dead
    played = len(lengths)
    if played < min(fights, LEAST_FIGHTS):
        raise Refused(
            Text(
                "This fight is too large to forecast. Try a part of it.",
                "Striden är för stor för en prognos. Pröva med en del av den.",
            )
        )
    return Outlook(
        fights=played,
        won=Chance(endings[FightResult.WON], played),
        lost=Chance(endings[FightResult.LOST], played),
        undecided=Chance(endings[FightResult.UNDECIDED], played),
        someone_dies=Chance(fatal, played),
        risks=tuple(
            Risk(each.fighter.who, Chance(fell, played), Chance(died, played))
            for each, fell, died in zip(party, falls, deaths, strict=True)
        ),
        rounds=tuple(sorted(lengths)),
    )

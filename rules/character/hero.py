"""The size of the hero-point pool, and of a boost."""

from collections.abc import Sequence

from rules.dice import D6, Dice, Group

BASE_GRANT = 5
LEVELS_PER_BOOST_DIE = 5
MOST_BOOST_DICE = 4


def grant(level: int) -> int:
    """What a character gets on starting at, or reaching, `level`."""
    return BASE_GRANT + level // 2


def boost_dice(level: int) -> Dice:
    """What a hero point rolls for a d20."""
    count = min(MOST_BOOST_DICE, max(0, level - 1) // LEVELS_PER_BOOST_DIE + 1)
    return Dice((Group(count, D6.maximum),))


def boost_of(faces: Sequence[int]) -> int:
    return max(faces)

"""Tests: one twenty-sided die against a difficulty."""

FUMBLE = 1
PERFECT = 20
RANGE_PENALTY = -2


def succeeds(face: int, modifier: int, dc: int) -> bool:
    return face == PERFECT or (face != FUMBLE and face + modifier >= dc)


def odds(modifier: int, dc: int) -> int:
    """The chance of success, in percent."""
    return sum(succeeds(face, modifier, dc) for face in range(FUMBLE, PERFECT + 1)) * 100 // PERFECT


def range_penalty(metres: int, increment: int) -> int:
    return RANGE_PENALTY * (max(0, metres - 1) // increment)

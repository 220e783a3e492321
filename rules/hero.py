"""The size of the hero-point pool."""

BASE_GRANT = 5


def grant(level: int) -> int:
    """What a character gets on starting at, or reaching, `level`."""
    return BASE_GRANT + level // 2

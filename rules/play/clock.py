"""Game time, counted in rounds since the campaign began."""

from rules.character.vitals import MINUTES_PER_DAY, ROUNDS_PER_MINUTE

ROUNDS_PER_DAY = ROUNDS_PER_MINUTE * MINUTES_PER_DAY
ROUNDS_PER_WEEK = 7 * ROUNDS_PER_DAY


def day_of(rounds: int) -> int:
    return rounds // ROUNDS_PER_DAY + 1


def minutes_into_day(rounds: int) -> int:
    return rounds % ROUNDS_PER_DAY // ROUNDS_PER_MINUTE


def rounds_until_next_day(rounds: int) -> int:
    return ROUNDS_PER_DAY - rounds % ROUNDS_PER_DAY


def minutes_passed(start: int, rounds: int) -> int:
    """How many times the clock's minute turns over. What happens once a minute happens then."""
    return (start + rounds) // ROUNDS_PER_MINUTE - start // ROUNDS_PER_MINUTE


def days_passed(start: int, rounds: int) -> int:
    return day_of(start + rounds) - day_of(start)


def weeks_passed(rounds_before: int, rounds: int) -> int:
    """Of something that had lasted `rounds_before`."""
    return (rounds_before + rounds) // ROUNDS_PER_WEEK - rounds_before // ROUNDS_PER_WEEK

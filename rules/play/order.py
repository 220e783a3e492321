"""Who acts before whom, and when a band loses heart."""

from collections.abc import Sequence
from math import inf

_LOOKS_THAT_FLEE = {"timid": ("wounded", "badly_wounded"), "steady": ("badly_wounded",)}


def place_in_order(initiative: int | None, dexterity: int, lot: int) -> tuple[float, int, int]:
    """A sort key: the highest first, ties to the higher Dexterity, then by lot. Those yet to roll go last."""
    return inf if initiative is None else -initiative, -dexterity, lot


def wavers(standing: Sequence[bool]) -> bool:
    """Half the band is down or has fled, and some still fight."""
    return any(standing) and 2 * sum(standing) <= len(standing)


def loses_heart(morale: str, looks: str, *, band_wavers: bool) -> bool:
    """`looks` is its `Vitals.state`."""
    return band_wavers if morale == "band" else looks in _LOOKS_THAT_FLEE.get(morale, ())

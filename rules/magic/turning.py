"""Driving off the especially evil."""

from collections.abc import Sequence

from rules.character.sheet import Sheet
from rules.character.vitals import Vitals, helpless
from rules.magic.casts import SUSPENDED
from rules.terms import BASE_DC
from rules.text import Text


def obstacle(sheet: Sheet, vitals: Vitals) -> Text | None:
    if not sheet.turning:
        return Text("Requires turning.", "Kräver ondskefördrivning.")
    return SUSPENDED if sheet.powers_suspended else helpless(vitals)


def pool(total: int) -> int:
    """The evil value driven off by a `total` of 1t20 and `Sheet.turning`."""
    return max(0, total - BASE_DC)


def driven_off(points: int, evil_values: Sequence[int]) -> list[int]:
    """The places of those who flee: in order, each whole creature that the pool still covers."""
    fled = []
    for place, value in enumerate(evil_values):
        if 0 < value <= points:
            points -= value
            fled.append(place)
    return fled

"""The words for damage, which all the forms share."""

import re

from .figures import dice_expression
from .model import ExtraDamage

TYPES = (
    "acid|bludgeoning|cold|electricity|fire|force|lightning|necrotic|negative energy|piercing|poison|psychic"
    "|radiant|slashing|sonic|thunder|holy|unholy|eld|gift|kyla|syra"
)
DICE = r"\d{1,3}[dt]\d{1,3}(?: ?[-+] ?\d{1,3}(?![\ddt]))?"
# Dice with another word after them, such as "1d4 Con", are no damage.
ADDED = re.compile(
    rf"(?:\b(?:plus|and|och)|\+) ?(?:(?P<dice>{DICE})(?= ?(?:$|[,;)]|(?:and|plus|och|damage|{TYPES})\b))"
    rf"|(?P<flat>\d{{1,3}})(?= (?:{TYPES})\b))(?>(?: (?P<type>{TYPES})\b)?(?: damage)?)"
    r"(?! (?:vs|against|if)\b)",
    re.I,
)


def added_in(note: str) -> tuple[ExtraDamage, ...]:
    """The "plus 1d6 fire" of an attack line."""
    found = ((dice_expression(each["dice"] or each["flat"]), each["type"]) for each in ADDED.finditer(note))
    return tuple(ExtraDamage(dice, (kind or "").lower()) for dice, kind in found if dice)


def type_at_start(note: str) -> str:
    found = re.match(rf"(?:{TYPES})\b", note, re.I)
    return found[0].lower() if found else ""

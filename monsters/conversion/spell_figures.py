"""What a spell's text says of its damage, its healing and its area."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.monsters import d20
from rules.text import Text

from .damage import DICE, TYPES
from .figures import dice_expression
from .warnings import Warnings

_NOT_COUNTED = Text(
    "The text also has “{text}”, which is not counted.", "Texten nämner också ”{text}”, som inte räknas med."
)
_EVERY = {"": 1, "two": 2, "three": 3, "four": 4, "2": 2, "3": 3, "4": 4}
_LEVEL = r"(?:per|for every|/) ?(?:(two|three|four|[2-4]) )?(?:caster )?levels?(?: of the caster)?"
_ROLL = re.compile(
    rf"(?P<cures>(?:cures?|heals?) )?(?P<dice>{DICE})(?: points?(?: of)?)?(?: (?P<type>{TYPES}))? damage"
    rf"(?P<plus> ?(?:\+|plus) ?1(?: points?)? {_LEVEL}|(?P<times> {_LEVEL}))?"
    r"(?: \((?:to a )?max(?:imum|\.)?(?: of)? (?:(?P<most_dice>\d{1,2})d\d+|\+(?P<most>\d{1,2})))?",
    re.I,
)
_AREA = re.compile(r"(\d{1,3})[- ](?:ft\.?|foot)[- ]radius|\b(cone|line)\b", re.I)
_SEVERAL = re.compile(r"creatures|/ ?(?:\w+ )?levels?|per level|all allies|or more", re.I)


@dataclass(frozen=True)
class SpellRoll:
    """`dice` once, or once for `every` so many caster levels; or else once, with 1 more for each."""

    dice: str
    grows: Literal["", "dice", "plus"] = ""
    every: int = 1
    at_most: int | None = None  # of what grows
    type: str = ""


@dataclass(frozen=True)
class Area:
    text: str
    shape: Literal["", "disc", "cone", "ray"] = ""
    radius: float = 0  # of a disc, in metres


def rolls_in(description: str, is_instant: bool, warnings: Warnings) -> dict[str, SpellRoll]:
    """Its "damage" or its "healing". That of a lasting spell or a later paragraph is seldom due at once."""
    found: dict[str, SpellRoll] = {}
    opening = len("\n\n".join(description.split("\n\n")[:2]))
    for roll in list(_ROLL.finditer(description))[:5]:
        if found or not (is_instant and roll.start() < opening and (dice := dice_expression(roll["dice"]))):
            warnings.add("damage", _NOT_COUNTED, text=roll[0].partition(" (")[0])
            continue
        every = re.search(_LEVEL, roll["plus"] or "", re.I)
        most = roll["most_dice"] and int(roll["most_dice"]) // max(1, int(re.split("[dt]", dice)[0] or 1))
        found["healing" if roll["cures"] else "damage"] = SpellRoll(
            dice,
            "dice" if roll["times"] else "plus" if every else "",
            _EVERY[(every[1] or "").lower()] if every else 1,
            most or (int(roll["most"]) if roll["most"] else None),
            (roll["type"] or "").lower(),
        )
    return found


def area_in(stated: dict[str, str]) -> Area | None:
    text = next((text for label, text in stated.items() if "area" in label), "")
    if not text:
        return None
    found = _AREA.search(text)
    if found and found[1]:
        return Area(text, "disc", d20.metres_from_feet(int(found[1])))
    return Area(text, "" if not found else "cone" if found[2].lower() == "cone" else "ray")


def has_several_targets(stated: dict[str, str]) -> bool:
    targets = (text for label, text in stated.items() if label.startswith("target"))
    return bool(area_in(stated) or any(map(_SEVERAL.search, targets)))

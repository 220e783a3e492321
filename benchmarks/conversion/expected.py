"""What a stat block should become, and plain ways to read it from a file's structure."""

import re
import textwrap
from typing import Any

Figures = dict[str, Any]
Sample = tuple[bytes | str, list[Figures]]
Blow = tuple[int, str | None, tuple[str, ...]]
"""An attack's bonus, its damage, and the dice that every hit adds."""
ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SAVES = ("fortitude", "reflex", "will")


def number(text: str, after: str = "") -> int | None:
    found = re.search(rf"{after}[ _]*([-+]?\d+|—|-)", text.replace("–", "-"))
    return int(found[1]) if found and found[1][-1].isdigit() else None


def figures(life: int | None, armour: str, attack: str, scores: list[str], saves: list[str]) -> Figures:
    normal = number(armour) or 0
    parts = armour.partition("(")[2].partition(")")[0].split(",")
    shield = sum(number(part) or 0 for part in parts if "shield" in part or "buckler" in part)
    return {
        "life": life,
        "combat_value": number(attack),
        "defence.normal": normal,
        **({"defence.touch": number(armour, "touch")} if "touch" in armour else {}),
        "defence.behind": normal - shield,
        **{
            f"attributes.{key}": None if score is None else (score - 10) // 2
            for key, score in zip(ATTRIBUTES, map(number, scores), strict=True)
        },
        **{f"saves.{key}": number(save) for key, save in zip(SAVES, saves, strict=True)},
    }


def dice(text: str) -> str:
    return re.sub(r"[+-]0$", "", re.sub("[–−]", "-", text).replace(" ", "").replace("d", "t"))


def as_pdf(text: str, width: int) -> str:
    lines = [part for line in text.replace("fl", "ﬂ").split("\n") for part in textwrap.wrap(line, width)]
    pages = (lines[start : start + 17] for start in range(0, len(lines), 17))
    return "".join("\n".join(page) + f"\nCHAPTER 1: MONSTERS\n{100 + n}\n" for n, page in enumerate(pages))

"""The arithmetic that turns figures of other d20 games into those of Dunkel & Drakar."""

from collections.abc import Iterable
from typing import NamedTuple

FEET_PER_SQUARE = 5
FEET_PER_MILE = 5280
SHIELD_BONUS_5E = 2
RECHARGE_ROUNDS = {6: "2t6-1", 5: "1t5", 4: "1t3"}
"""By the lowest face of a d6 that recharges it: dice with the same mean wait."""
ROUNDS_PER = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}


def attribute_from_score(score: int) -> int:
    return score // 2 - 5


def score_from_attribute(attribute: int) -> int:
    return (attribute + 5) * 2


def metres_from_feet(feet: float) -> float:
    """Whole metres come back as an int, so that they print as 9 and not 9.0."""
    metres = round(feet * 0.3, 2)
    return int(metres) if metres == int(metres) else metres


def defence_from_behind(armour_class: int, shield_bonus: int) -> int:
    """Only the shield is lost from behind; this is not d20's flat-footed."""
    return armour_class - shield_bonus


def touch_defence(bonuses: Iterable[int]) -> int:
    """From the parts of an Armor Class that are neither armour, natural armour nor shield."""
    return 10 + sum(bonuses)


def touch_defence_5e(dexterity: int) -> int:
    return touch_defence([dexterity])


def proficiency_bonus_5e(challenge_rating: float) -> int:
    return 2 + max(0, int(challenge_rating) - 1) // 4


def sides_of_partial_die(sides: int, divisor: int) -> int:
    """Half a d8 is rolled as a d4."""
    return max(2, sides // divisor)


class NaturalAttack(NamedTuple):
    name: str
    number: int
    bonus: int
    damage: str


# Name, how many, and halves of Strength added to the damage; then each size's dice in that order.
_DRAGON_WEAPONS = (("bite", 1, 2), ("claws", 2, 1), ("wings", 2, 1), ("tail slap", 1, 3))
DRAGON_DICE = {
    "tiny": ("1t4", "1t3"),
    "small": ("1t6", "1t4"),
    "medium": ("1t8", "1t6", "1t4"),
    "large": ("2t6", "1t8", "1t6", "1t8"),
    "huge": ("2t8", "2t6", "1t8", "2t6"),
    "gargantuan": ("4t6", "2t8", "2t6", "2t8"),
    "colossal": ("4t8", "4t6", "2t8", "4t6"),
}
_SECONDARY_PENALTY = 5
DRAGON_BREATH_FEET = dict(zip(DRAGON_DICE, (15, 20, 30, 40, 50, 60, 70), strict=True))
"""Of a cone. A line is twice as long."""
DRAGON_BREATH_ROUNDS = "1t4"


def dragon_attacks(size: str, bonus: int, strength: int) -> list[NaturalAttack]:
    """The full attack of a 3.5 true dragon, whose table states only one attack bonus."""
    attacks = []
    for (name, number, halves), dice in zip(_DRAGON_WEAPONS, DRAGON_DICE[size], strict=False):
        added = strength * halves // 2 if strength > 0 else strength
        penalty = 0 if name == "bite" else _SECONDARY_PENALTY
        attacks.append(NaturalAttack(name, number, bonus - penalty, f"{dice}{added:+}" if added else dice))
    return attacks

"""The shape of a row in each of the game's tables. House rules have the same shapes."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules import dice
from rules.terms import Attribute, DamageKind, WeaponUse
from rules.text import NO_TEXT, Refused, Text

MAX_BONUS = 99
MAX_COPPER = 10**11


def _dice_notation(text: str) -> str:
    try:
        return str(dice.parse(text))
    except Refused as refusal:
        raise ValueError(str(refusal)) from refusal


Key = Annotated[str, Field(pattern=r"^[a-z0-9_]{1,60}$")]
DiceNotation = Annotated[str, AfterValidator(_dice_notation)]
Copper = Annotated[int, Field(ge=0, le=MAX_COPPER)]
Amount = Annotated[int, Field(ge=-MAX_BONUS, le=MAX_BONUS)]
Count = Annotated[int, Field(ge=0, le=MAX_BONUS)]


class Row(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Entry(Row):
    key: Key
    name: Text
    description: Text = NO_TEXT
    ruling: Text = NO_TEXT
    """What we decided about this entry where the books are silent."""
    retired: bool = False
    """Those who have it keep it, but nobody can get it."""


class ImprovementKind(Entry):
    price: Count
    section: str


class Traits(Row):
    """How an improvement works. Sheets depend on it, so no house rule changes it."""

    targets: (
        Literal[
            "attributes",
            "saves",
            "armour_weights",
            "shield_sizes",
            "martial_weapons",
            "actions",
            "feats",
            "abilities",
        ]
        | None
    ) = None
    in_order: bool = False
    """Each target requires the one before it."""
    once: bool = False
    is_training: bool = False
    needs: Key | None = None
    way: Literal["magic", "faith"] | None = None
    """Nobody walks both."""
    die: DiceNotation | None = None
    """Rolled at the purchase."""


class Action(Entry):
    attribute: Attribute
    armour_penalty: bool = False


class Goods(Entry):
    price: Copper


class Armour(Goods):
    weight: Literal["light", "medium", "heavy"]
    bonus: Count


class Shield(Goods):
    size: Literal["small", "medium", "large"]
    bonus: Count


class Weapon(Goods):
    martial: bool
    hands: Literal[1, 2]
    damage: DiceNotation
    uses: tuple[WeaponUse, ...] = Field(min_length=1)
    increment: int | None = Field(None, ge=1, le=10_000)
    deals: DamageKind | None = None
    long: bool = False
    """It reaches two squares."""

    @cached_property
    def dice(self) -> dice.Dice:
        return dice.parse(self.damage)

    @property
    def ranged(self) -> bool:
        return self.uses != ("melee",)


class Feat(Entry):
    mighty: bool = False
    applies_to: Literal["weapon", "effect"] | None = None
    """Bought for one chosen weapon or effect at a time."""
    needs_attributes: dict[Attribute, Amount] = {}
    needs_combat_value: Count = 0
    needs_grade: Count = 0
    bonuses: dict[str, Amount] = {}
    """What it always adds, by the keys of `Rulebook.numbers`."""
    boost: Text = NO_TEXT
    """What a hero point makes of it."""


class Ability(Entry):
    price: Count | None = None
    """None: only the GM can give it."""
    uses_per_day: Count | None = None

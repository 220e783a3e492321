"""The shape of a spell or miracle. Every figure is optional: a name and a grade are enough."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rules.dice import Dice, parse
from rules.tables.entries import Count, DiceNotation, Entry, Key, Row
from rules.terms import Save
from rules.text import NO_TEXT, Text

MAX_GRADE = 99
MAX_FIGURE = 10**7

_Figure = Annotated[float, Field(ge=-MAX_FIGURE, le=MAX_FIGURE)]


class Scaled(Row):
    """`base`, plus `per_level` for `every` whole caster levels `after` the first few."""

    base: _Figure = 0
    per_level: _Figure = 0
    every: int = Field(1, ge=1, le=MAX_GRADE)
    after: Count = 0
    at_most: _Figure | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare_number_is_base(cls, value: Any) -> Any:
        return {"base": value} if isinstance(value, int | float) else value

    def at(self, caster_level: int) -> float:
        value = self.base + self.per_level * (max(0, caster_level - self.after) // self.every)
        return value if self.at_most is None else min(value, self.at_most)

    def whole(self, caster_level: int) -> int:
        return int(self.at(caster_level))


class Rolled(Row):
    """`dice`, rolled `times` over, `plus` a number."""

    dice: DiceNotation
    times: Scaled = Scaled(base=1)
    plus: Scaled = Scaled()
    at_most: Count | None = None

    def at(self, caster_level: int) -> Dice:
        times = max(1, self.times.whole(caster_level))
        return parse(self.dice).repeated(times).plus(self.plus.whole(caster_level))


class EffectBonus(Row):
    number: str
    """A key of `Rulebook.numbers`."""
    amount: Scaled
    only: Text = NO_TEXT
    """When it counts, such as "against the especially evil". Empty: always."""
    against_evil: bool = False
    """The condition is that the foe has an evil value, which the table can tell by itself."""


class Figures(Row):
    """One way to cast an effect."""

    range: Literal["self", "touch"] | Scaled | None = None
    """A number is metres."""
    area: Text = NO_TEXT
    targets: Literal["none", "one", "several"] = "one"
    """How many creatures it is cast on."""
    duration: Literal["instant", "concentration", "permanent"] | Scaled | None = None
    """A number is rounds."""
    save: Save | Literal["none"] = "will"
    save_halves: bool = False
    """Otherwise a successful save negates the effect."""
    harmless: bool = False
    """Its target is normally willing, and then makes no save."""
    healing: Rolled | None = None
    damage: Rolled | None = None
    missiles: Scaled | None = None
    """So many rolls of `damage`, each on a target of the caster's choice."""
    strikes: bool = False
    """`damage` takes an attack roll each round, with combat value and Wisdom."""
    count: Rolled | None = None
    counted: Text = NO_TEXT
    """What `count` is the number of."""
    bonuses: tuple[EffectBonus, ...] = ()
    condition: Text = NO_TEXT
    """The state that it leaves its target in while it lasts."""
    helpless: bool = False
    """In that state it cannot act."""
    stops: tuple[Key, ...] = ()
    """Effects that cannot harm its target."""


class Variant(Figures):
    """Another way to cast an effect. It states all of its own figures."""

    name: Text
    description: Text = NO_TEXT
    is_reverse: bool = False


class Effect(Entry, Figures):
    grade: int = Field(ge=1, le=MAX_GRADE)
    spell: bool = False
    miracle: bool = False
    variants: dict[Key, Variant] = {}

    @property
    def ways(self) -> dict[str, "Effect | Variant"]:
        """Each way to cast it, by key; the ordinary one has the empty key."""
        return {"": self, **self.variants}

"""The shape of a spell or miracle. Every figure is optional: a name and a grade are enough."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rules.dice import Dice, parse
from rules.magic.workings import ANYONE, NOTHING, NumberKey, Tags, Whom, Workings
from rules.tables.entries import Amount, Count, DiceNotation, Entry, Key, Row
from rules.terms import BASE_DC, Save, Tag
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
    against: Tag | None = None
    """Or that the harm is of this kind."""

    @property
    def when(self) -> str:
        """One of "always", "evil", a tag, and "judged" by the GM."""
        return "evil" if self.against_evil else self.against or ("judged" if self.only else "always")


class Figures(Row):
    """One way to cast an effect."""

    range: Literal["self", "touch"] | Scaled | None = None
    """A number is metres."""
    area: Text = NO_TEXT
    shape: Literal["", "disc", "cone", "ray"] = ""
    """Of its area on a map. A cone and a ray are as long as its range."""
    radius: Count = 0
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
    counts: Literal["", "images", "hit_dice", "rounds"] = ""
    """The same for the table: copies of the target, what it has for its targets, or how long it lasts."""
    bonuses: tuple[EffectBonus, ...] = ()
    condition: Text = NO_TEXT
    """The state that it leaves its target in while it lasts."""
    helpless: bool = False
    """In that state it cannot act."""
    stops: tuple[Key, ...] = ()
    """Effects that cannot harm its target."""
    tags: Tags = ()
    affects: Whom = ANYONE
    threat_bonus: Count = 0
    """On the save of a target that the caster's side is fighting."""
    does: Workings = NOTHING
    ends: tuple[NumberKey, ...] = Field((), max_length=100)
    """Tags, and keys of effects with any variant after a dot."""
    ends_by_save: Amount | None = None
    """What was laid against a DC only gets a new save, with this bonus."""
    dispels: bool = False
    """It ends any magic, by a test of caster level."""
    identifies: bool = False
    """The party learns what its magic things are."""
    cancels: tuple[NumberKey, ...] = Field((), max_length=100)
    """A target that has one of these loses it, and gains nothing."""
    judged: Text = NO_TEXT
    """What is left to the GM."""

    @property
    def rolls(self) -> dict[str, Rolled]:
        found = {"healing": self.healing, "damage": self.damage, "count": self.count}
        return {key: rolled for key, rolled in found.items() if rolled}

    @property
    def workings(self) -> Workings:
        """With what its duration implies."""
        if self.duration != "concentration" or "concentration" in self.does.ends_on:
            return self.does
        return self.does.model_copy(update={"ends_on": (*self.does.ends_on, "concentration")})

    @property
    def leaves_a_state(self) -> bool:
        return bool(
            self.bonuses or self.condition or self.helpless or self.does.acts or self.counts == "images"
        )

    @property
    def is_hostile(self) -> bool:
        hinders = self.helpless or self.does.flees or self.does.stuck or self.does.charmed
        return not self.harmless and bool(self.damage or self.condition or hinders or self.save != "none")

    @property
    def only_heals(self) -> bool:
        return bool(self.healing) and not (self.damage or self.leaves_a_state or self.ends)

    @property
    def allows_a_save(self) -> bool:
        return self.save != "none" and not self.harmless and self.range != "self"

    def missiles_at(self, caster_level: int) -> int:
        return self.missiles.whole(caster_level) if self.missiles else 1

    def most_targets(self, missiles: int) -> int | None:
        """How many the caster may choose. None: any number."""
        if self.range == "self":
            return 0
        if self.strikes:
            return 1
        return missiles if self.missiles else {"none": 0, "one": 1}.get(self.targets)


class Variant(Figures):
    """Another way to cast an effect. It states all of its own figures."""

    name: Text
    description: Text = NO_TEXT
    is_reverse: bool = False


class Power(Variant):
    """What the GM sets off for a monster's trait. It costs nothing, and is no magic."""

    dc: Count = BASE_DC
    test: NumberKey | None = None
    """What its target rolls in place of a save."""
    on_success: bool = False
    """It takes hold of one who succeeds."""


class Effect(Entry, Figures):
    grade: int = Field(ge=1, le=MAX_GRADE)
    spell: bool = False
    miracle: bool = False
    variants: dict[Key, Variant] = {}

    @property
    def ways(self) -> dict[str, "Effect | Variant"]:
        """Each way to cast it, by key; the ordinary one has the empty key."""
        return {"": self, **self.variants}

"""What an effect can do, whom it takes hold of, and what ends it.

Spells, miracles, monsters' traits, conditions and house rules are all written in these words.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules.monsters.terms import Kind
from rules.tables.entries import Count, Row
from rules.terms import Tag

NumberKey = Annotated[str, Field(pattern=r"^[a-z0-9_.]{1,70}$")]
Tags = Annotated[tuple[Tag, ...], Field(max_length=20)]
Ending = Literal["wound", "attacking", "concentration"]


class Escape(Row):
    test: NumberKey
    dc: Count


class Workings(Row):
    """What becomes of whoever has the effect or the trait."""

    flees: bool = False
    """It is out of the fight."""
    stuck: tuple[Escape, ...] = Field((), max_length=4)
    """It can do nothing but try one of these."""
    silenced: bool = False
    charmed: bool = False
    """It harms neither the caster nor the caster's side."""
    miss_chance: Count = 0
    """In percent, of attacks on it by those who cannot see the invisible."""
    sees_invisible: bool = False
    immune: Tags = ()
    immune_to_evil: Tags = ()
    """When it comes from one with an evil value."""
    halves: Tags = ()
    soaks: Count = 0
    """What `halves` names loses so much instead."""
    unless: Tags = ()
    """Damage that is any of these is neither halved nor withstood."""
    doubles: Tags = ()
    alert: bool = False
    """It is never surprised, and has no back."""
    flanks: bool = False
    """Of two such that go for one target, the second attacks from behind."""
    last_round: bool = False
    """It fights for a round after a successful save against death."""
    digests: bool = False
    """A victim whose paralysis runs out dies, unless this creature has died first."""
    light: Count = 0
    darkness: Count = 0
    """In metres around its bearer, on a map. Each has half its strength as far again."""
    ends_on: tuple[Ending, ...] = Field((), max_length=3)
    """A wound to its bearer, its bearer attacking, or the caster losing concentration."""
    new_save: Literal["", "turn", "week"] = ""

    @property
    def only_its_ends(self) -> "Workings":
        return Workings(ends_on=self.ends_on, new_save=self.new_save)

    @property
    def of_a_place(self) -> "Workings":
        """What its caster keeps of one that is laid on a thing, which is carried along."""
        return self.only_its_ends.model_copy(update={"light": self.light, "darkness": self.darkness})

    @property
    def acts(self) -> bool:
        """It does something while it lasts."""
        return self != self.only_its_ends


class Whom(Row):
    """Whom it takes hold of. With nothing stated, anyone."""

    kinds: tuple[Kind, ...] = Field((), max_length=20)
    others_up_to_level: Count | None = None
    """Other kinds too, if they are no higher than this and can understand."""
    spares: tuple[Kind, ...] = Field((), max_length=20)
    needs_mind: bool = False
    willing: bool = False
    """Not a foe in a fight."""
    hit_dice: Count | None = None
    """So many in all, the weakest first."""
    saves_from_hit_dice: Count = 0
    """The weaker get no save."""


NOTHING = Workings()
ANYONE = Whom()

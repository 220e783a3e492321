"""An effect with its figures worked out, whether it is cast or is a monster's power."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rules.character.build import Bonus
from rules.dice import Dice
from rules.magic.effects import Effect, Power, Scaled, Variant
from rules.numbers import Number
from rules.text import Text


class Amount(NamedTuple):
    dice: Dice
    at_most: int | None


@dataclass(frozen=True)
class Use:
    key: str
    """Of the effect, with its variant after a dot."""
    way: Effect | Variant
    dc: int
    rounds: int | None
    rolls: dict[str, Amount]
    """Its healing, damage and count."""
    caster_level: int = 0
    """0 if it is no magic."""
    penetration: Number | None = None
    missiles: int = 1
    empowered: bool = False
    strike_bonus: int = 0

    @classmethod
    def of_power(cls, power: Power) -> "Use":
        key = "power_" + "_".join(re.findall("[a-z0-9]+", power.name.en.lower()))[:40]
        rounds = power.duration.whole(0) if isinstance(power.duration, Scaled) else None
        rolls = {what: Amount(rolled.at(0), rolled.at_most) for what, rolled in power.rolls.items()}
        return cls(key, power, power.dc, rounds, rolls, missiles=power.missiles_at(0))

    @property
    def test(self) -> str:
        """The key of the number that its targets roll, if they roll."""
        if isinstance(self.way, Power) and self.way.test:
            return self.way.test
        return "" if self.way.save == "none" or self.way.harmless else f"save.{self.way.save}"

    def bonuses(self, when: str) -> tuple[Bonus, ...]:
        """Those with this `EffectBonus.when`."""
        return tuple(
            Bonus(
                each.number,
                each.amount.whole(self.caster_level),
                Text.join(filter(None, [self.way.name, each.only])),
            )
            for each in self.way.bonuses
            if each.when == when
        )

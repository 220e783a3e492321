"""What stays on a creature for a while: an effect, a stance, a condition."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.character.build import Bonus, Build, Choice
from rules.magic.figures import time_left_text
from rules.tables.entries import DiceNotation
from rules.text import NO_TEXT, Text

ATTACHED = "attached"
DODGE = "dodge"
SHIELD_GUARD = "shield_guard"
PENETRATION = "spell_penetration"
DRIVEN_OFF = "driven_off"
SPENT = "hero_point_spent"

_UNTIL = {
    "turn": Text("until the next turn", "till nästa drag"),
    "fight": Text("for this fight", "striden ut"),
}


@dataclass(frozen=True)
class EffectState:
    name: Text
    key: str = ""
    """Of two with the same key only the newer counts. For an effect, the effect's key."""
    rounds: int | None = None
    until: Literal["", "turn", "fight"] = ""
    """It also ends at the creature's next turn, or with the fight."""
    bonuses: tuple[Bonus, ...] = ()
    against_evil: tuple[Bonus, ...] = ()
    note: Text = NO_TEXT
    helpless: bool = False
    other: str = ""
    """The uid of the foe that is dodged, or of the victim that is held."""
    amount: int = 0
    """The bonus of a dodge, the life drained each minute, or the attack bonus of `strike`."""
    feat: str = ""
    """The target of a borrowed feat."""
    stops: tuple[str, ...] = ()
    strike: DiceNotation | None = None
    """The damage of an attack that it grants."""

    def time_left(self, rounds_left: int | None) -> Text:
        if rounds_left is not None:
            return time_left_text(rounds_left)
        return _UNTIL.get(self.until, NO_TEXT)


def in_force(effects: list[EffectState]) -> list[EffectState]:
    """Like effects do not add up."""
    return list({each.key or place: each for place, each in enumerate(effects)}.values())


def build_under(build: Build, effects: list[EffectState]) -> Build:
    """`effects` are those in force."""
    return replace(
        build,
        bonuses=(*build.bonuses, *(bonus for each in effects for bonus in each.bonuses)),
        borrowed_feats=tuple(Choice("feat", each.feat) for each in effects if each.feat),
    )

"""What stays on a creature for a while: an effect, a stance, a condition."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

from rules.character.build import Bonus, Build, Choice
from rules.character.vitals import Condition, Vitals
from rules.magic.figures import time_left_text
from rules.magic.workings import NOTHING, Tags, Workings
from rules.play.questions import Who
from rules.tables.entries import DiceNotation
from rules.terms import Tag
from rules.text import NO_TEXT, Text

ATTACHED = "attached"
DODGE = "dodge"
SHIELD_GUARD = "shield_guard"
SHIELD_COVER = "shield_cover"
LAST_ROUND = "last_round"
PARALYSIS: Final = "paralysis"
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
    """The uid of the foe that is dodged or struck at, or of the victim that is held."""
    amount: int = 0
    """The bonus of a dodge, a shield, a threat or a `strike`, or the life drained each minute."""
    feat: str = ""
    """The target of a borrowed feat."""
    stops: tuple[str, ...] = ()
    strike: DiceNotation | None = None
    """The damage of an attack that it grants."""
    does: Workings = NOTHING
    tags: Tags = ()
    against: tuple[tuple[Tag, Bonus], ...] = ()
    sometimes: tuple[Bonus, ...] = ()
    """The GM says when these count."""
    judged: Text = NO_TEXT
    source: Who | None = None
    save: str = ""
    dc: int = 0
    """For a new save."""
    caster_level: int = 0
    """0 if it is no magic."""
    serial: int = 0
    """Tells apart those of one key that stand side by side."""
    is_image: bool = False
    is_placed: bool = False
    """It lies on a thing or a place, or is being kept up on those that it `holds`."""
    holds: tuple[Who, ...] = ()
    is_fatal: bool = False
    """When it runs out, unless its source has died."""
    place: str = ""
    """Where in a fight's order it was laid, and ends. It has a round extra on the clock."""

    @property
    def yields_to_threats(self) -> bool:
        """Its bearer gets a new save whenever it is threatened."""
        return self.does.charmed and bool(self.dc)

    def laid_at(self, place: str) -> "EffectState":
        return replace(self, place=place) if self.rounds is not None and not self.is_fatal else self

    def rounds_left(self, on_the_clock: int) -> int:
        return on_the_clock - bool(self.place)

    def time_left(self, on_the_clock: int | None) -> Text:
        if on_the_clock is not None:
            return time_left_text(max(1, self.rounds_left(on_the_clock)))
        if "concentration" in self.does.ends_on:
            return Text("while concentration lasts", "så länge koncentrationen håller")
        return _UNTIL.get(self.until, NO_TEXT)


def in_force(effects: list[EffectState]) -> list[EffectState]:
    """Like effects do not add up."""
    return list({(each.key or place, each.serial): each for place, each in enumerate(effects)}.values())


def shown(effects: Sequence[EffectState]) -> list[EffectState]:
    """One image stands for them all."""
    images = {each.key: each for each in effects if each.is_image}
    return [each for each in effects if each.key != SPENT and (not each.is_image or each is images[each.key])]


def counted_name(effect: EffectState, effects: Sequence[EffectState]) -> Text:
    if effect.is_image:
        return Text.join([effect.name, Text.same(f"×{sum(each.key == effect.key for each in effects)}")], " ")
    return Text.join([effect.name, Text.same(str(effect.serial))], " ") if effect.serial > 1 else effect.name


def keeps_from_its_turn(vitals: Vitals, effects: Sequence[EffectState]) -> Text | None:
    """The state in which a creature is passed over, if it is."""
    fights_on = vitals.condition is Condition.UNCONSCIOUS and any(each.key == LAST_ROUND for each in effects)
    if not vitals.can_act and not (fights_on and not vitals.saves_due):
        return vitals.in_words
    return next((each.name for each in effects if each.helpless or each.does.flees), None)


def build_under(build: Build, effects: list[EffectState]) -> Build:
    """`effects` are those in force."""
    return replace(
        build,
        bonuses=(*build.bonuses, *(bonus for each in effects for bonus in each.bonuses)),
        borrowed_feats=tuple(Choice("feat", each.feat) for each in effects if each.feat),
    )

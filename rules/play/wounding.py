"""What a wound comes to for one creature, and what it sets off."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.magic.workings import Workings
from rules.numbers import Number
from rules.play.questions import Who, a_test
from rules.play.stage import End, Stage
from rules.text import Text

Share = Literal["none", "half", "whole", "double"]
LEAST_DAMAGE = 1
_SHARES = {
    "none": Text("It has no effect on {name}", "Det biter inte på {name}"),
    "half": Text("Half damage to {name}", "Halv skada på {name}"),
    "double": Text("Double damage to {name}", "Dubbel skada på {name}"),
}
_LESS = Text("Less damage to {name}", "Mindre skada på {name}")
_WHAT_IT_ALSO_IS = {"ordinary_fire": "fire", "ordinary_cold": "cold"}


def with_implied(tags: Collection[str]) -> frozenset[str]:
    return frozenset([*tags, *(_WHAT_IT_ALSO_IS[tag] for tag in tags if tag in _WHAT_IT_ALSO_IS)])


def share_taken(workings: Sequence[Workings], tags: Collection[str]) -> Share:
    """Of damage with these tags. A half and a double cancel."""
    tags = with_implied(tags)
    guarding = [each for each in workings if tags.isdisjoint(each.unless)]
    if any(not tags.isdisjoint(each.immune) for each in guarding):
        return "none"
    is_halved = any(not (each.soaks or tags.isdisjoint(each.halves)) for each in guarding)
    is_doubled = any(not tags.isdisjoint(each.doubles) for each in workings)
    return "whole" if is_halved == is_doubled else "half" if is_halved else "double"


def soaked(workings: Sequence[Workings], tags: Collection[str]) -> int:
    """Only the best protection counts."""
    tags = with_implied(tags)
    guarding = (
        each for each in workings if tags.isdisjoint(each.unless) and not tags.isdisjoint(each.halves)
    )
    return max((each.soaks for each in guarding), default=0)


def taken(amount: int, share: Share) -> int:
    """Halving rounds down, but leaves something of a wound."""
    if share == "half":
        return min(amount, max(LEAST_DAMAGE, amount // 2))
    return amount * {"none": 0, "whole": 1, "double": 2}[share]


@dataclass(frozen=True)
class Loss:
    """Effects that end together, and how that is told."""

    name: str
    """Its step, under the wound's."""
    ends: tuple[End, ...]
    told: Text
    test: Number | None = None
    """What can keep them."""
    dc: int = 0
    adds_damage: bool = False


@dataclass(frozen=True)
class Exposure:
    """One creature, to one kind of harm."""

    share: Share = "whole"
    losses: tuple[Loss, ...] = ()
    soaks: int = 0

    def of(self, amount: int) -> int:
        return taken(max(0, amount - self.soaks), self.share)

    def wound(
        self,
        stage: Stage,
        prefix: str,
        who: Who,
        amount: int,
        position: int = 0,
        by: Who | None = None,
        hidden: int = 0,
        besides: int = 0,
    ) -> int:
        """Gives what it took, with what it takes `besides` of other kinds. The `hidden` part is not told."""
        rolled, told, amount = amount, self.of(amount), self.of(amount + hidden) + besides
        if amount or not (rolled and self.share == "none"):
            stage.harm(f"{prefix}/wound", who, amount, position, untold=amount - besides - told)
        if told != rolled and (why := _SHARES.get(self.share) or (self.soaks and _LESS)):
            stage.tell_once(why, who)
        self.jolt(stage, prefix, who, amount, by)
        return amount

    def jolt(self, stage: Stage, prefix: str, who: Who, amount: int, by: Who | None = None) -> None:
        for loss in self.losses if amount else ():
            if stage.has_ended(loss.ends[0]):
                continue
            if loss.test:
                dc = loss.dc + amount * loss.adds_damage
                question = a_test(f"{prefix}/{loss.name}", "save", who, loss.test, dc)
                result = stage.ask(replace(question, affects=(by,) if by else ()))
                if not result or result.success:
                    continue
            stage.end(f"{prefix}/{loss.name}", loss.ends, loss.told)


PLAIN = Exposure()


@dataclass(frozen=True)
class Jolt:
    """What a wound sets off that no script dealt."""

    who: Who
    amount: int
    exposure: Exposure
    kind: Literal["jolt"] = "jolt"

    def run(self, stage: Stage) -> None:
        self.exposure.jolt(stage, "0", self.who, self.amount)

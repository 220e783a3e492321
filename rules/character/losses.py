"""Energy drain and lapses of faith: what can be lost, and the build that is left."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.character import choices
from rules.character.build import ATTRIBUTE_LOSS, Build, Choice, Faith, Improvement
from rules.character.prerequisites import check_nothing_breaks
from rules.dice import Dice, Group
from rules.tables.book import Rulebook
from rules.terms import ATTRIBUTE_LIMIT, ATTRIBUTES
from rules.text import Refused, Text


class Cause(StrEnum):
    DRAIN = "drain"
    LAPSE = "lapse"


CAUSES = {
    Cause.DRAIN: Text("Energy drain", "Energisug"),
    Cause.LAPSE: Text("Lapse of faith", "Svek mot tron"),
}


@dataclass(frozen=True)
class Loss:
    choice: Choice
    """What must be bought to make up for it."""
    name: Text
    place: int | None
    """Which of `Build.improvements` is lost. None: an attribute point that was never bought."""
    after: Build


def lose(choice: Choice, build: Build, book: Rulebook, cause: Cause = Cause.DRAIN) -> Loss:
    """Take the latest purchase of `choice`, or else a point of the attribute itself. Raises `Refused`."""
    choices.check_known(choice, book)
    name = choices.name_of(choice, book)
    places = [n for n, each in enumerate(build.improvements) if each.choice == choice and not each.lost]
    reason = None
    if cause is Cause.LAPSE and choice.key not in choices.POWERS_OF_FAITH:
        reason = Text(
            "A lapse takes only miracles and turning.", "Ett svek tar bara mirakler och ondskefördrivning."
        )
    elif choice.key == "attribute" and build.attribute(choice.target) <= -ATTRIBUTE_LIMIT:
        reason = Text("An attribute stops at −{limit}.", "En egenskap kan bli lägst −{limit}.")
    elif choice.key != "attribute" and not places:
        reason = Text("There is none to lose.", "Det finns inget att förlora.")
    if reason:
        raise Refused(Text.join([name, reason.format(limit=ATTRIBUTE_LIMIT)], ": "))
    place = places[-1] if places else None
    if place is None:
        after = build.improved(Improvement(Choice(ATTRIBUTE_LOSS, choice.target), 0))
    else:
        kept = (replace(each, lost=True) if n == place else each for n, each in enumerate(build.improvements))
        after = replace(build, improvements=tuple(kept))
    check_nothing_breaks(build, after, book, spare_feats=False)
    return Loss(choice, name, place, after)


def possible(build: Build, book: Rulebook, cause: Cause = Cause.DRAIN) -> list[Loss]:
    """Each different thing that can be lost now, the attributes first."""
    held = (choice for choice in build.held if choice.key not in ("attribute", ATTRIBUTE_LOSS))
    found = []
    for choice in (*(Choice("attribute", key) for key in ATTRIBUTES), *held):
        try:
            found.append(lose(choice, build, book, cause))
        except Refused:
            continue
    return found


def chance_die(losses: list[Loss]) -> Dice:
    """A die with one side for each of `losses`: face 1 is the first."""
    if not losses:
        raise Refused(Text("There is nothing left to lose.", "Det finns inget kvar att förlora."))
    return Dice((Group(1, len(losses)),))


def faith_after_lapse(faith: Faith, *, suspend: bool) -> Faith:
    return Faith.SUSPENDED if suspend or faith is Faith.SUSPENDED else Faith.LAPSED


def all_powers(build: Build, book: Rulebook) -> list[Loss]:
    """Every power of faith, one purchase after another."""
    found: list[Loss] = []
    for key in choices.POWERS_OF_FAITH:
        for _ in range(build.count(key)):
            found.append(lose(Choice(key), found[-1].after if found else build, book, Cause.LAPSE))
    return found


def listed(losses: list[Loss]) -> Text:
    counts = Counter(loss.name for loss in losses)
    return Text.join(
        name if count == 1 else Text.join([name, Text.same(f"×{count}")], " ")
        for name, count in counts.items()
    )


def drainable(build: Build, book: Rulebook, takes: str) -> list[Loss]:
    """What a monster can take whose drain `takes` one of `rules.monsters.terms.DRAINED`."""
    kinds = {"effect_points": ("spell_point", "miracle_point"), "grade": ("spell_grade", "miracle_grade")}
    return [
        loss
        for loss in possible(build, book)
        if takes in ("chosen", "random")
        or loss.choice.key in kinds.get(takes, ())
        or loss.choice == ("attribute", takes)
    ]

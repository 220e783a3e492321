"""How a mage comes to know spells: four from a master, the rest by a roll."""

from collections.abc import Collection

from rules.character.sheet import Sheet
from rules.magic.effects import Effect
from rules.numbers import Number
from rules.terms import BASE_DC
from rules.text import Refused, Text

STARTING_SPELLS = 4
STARTING_GRADE = 1


def starting_spells_left(sheet: Sheet, taken: int) -> int:
    """`taken` is how many the master has already taught: a grade that is bought again brings no more."""
    return max(0, STARTING_SPELLS - taken) if sheet.spells and sheet.spells.grade.total else 0


def starting_choices(sheet: Sheet, known: Collection[str]) -> list[Effect]:
    effects = sheet.book.effects.values()
    return [each for each in effects if each.grade == STARTING_GRADE and not obstacle(sheet, each, known)]


def check_starting_spells(
    sheet: Sheet, chosen: Collection[Effect], known: Collection[str], taken: int
) -> None:
    for effect in chosen:
        check(sheet, effect, known)
        if effect.grade != STARTING_GRADE:
            reason = Text(
                "{name}: a master's first spells are of grade {grade}.",
                "{name}: mästarens första formler är av grad {grade}.",
            )
            raise Refused(reason.format(name=effect.name, grade=STARTING_GRADE))
    if len(chosen) > (left := starting_spells_left(sheet, taken)):
        reason = Text(
            "You chose {chosen}, but the master has {left} left to teach.",
            "Du valde {chosen}, men mästaren har {left} kvar att lära ut.",
        )
        raise Refused(reason.format(chosen=len(chosen), left=left))


def never(sheet: Sheet, effect: Effect, known: Collection[str]) -> Text | None:
    """Why neither a higher grade nor another day would let `effect` be learnt."""
    if not sheet.spells:
        return Text(
            "Only one who reads spells can learn them.", "Bara den som läser trollformler kan lära sig dem."
        )
    if not effect.spell or effect.retired:
        return Text("It is not known as a spell.", "Den är inte känd som trollformel.")
    if effect.key in known:
        return Text("Already learnt.", "Redan inlärd.")
    return None


def obstacle(
    sheet: Sheet, effect: Effect, known: Collection[str], *, failed_today: bool = False
) -> Text | None:
    """Why `effect` cannot be learnt now, if it cannot."""
    if reason := never(sheet, effect, known):
        return reason
    if sheet.spells and effect.grade > sheet.spells.grade.total:
        return Text("Requires highest grade {grade}.", "Kräver högsta effektgrad {grade}.").format(
            grade=effect.grade
        )
    if failed_today:
        return Text(
            "Today's try failed. Try again next game day.",
            "Dagens försök misslyckades. Försök igen nästa speldag.",
        )
    return None


def check(sheet: Sheet, effect: Effect, known: Collection[str], *, failed_today: bool = False) -> None:
    if reason := obstacle(sheet, effect, known, failed_today=failed_today):
        raise Refused(Text.join([effect.name, reason], ": "))


def modifier(sheet: Sheet) -> Number:
    """What is added to 1t20."""
    parts = (sheet.attributes["intelligence"].part, *([sheet.spells.grade.part] if sheet.spells else []))
    label = Text("Learn a spell", "Lära sig en formel")
    return Number.of("learning", label, *parts)


def dc(effect: Effect) -> int:
    return BASE_DC + effect.grade

"""Abilities, and how often they can be used in a day."""

from rules.character.sheet import Sheet
from rules.character.vitals import Vitals, helpless
from rules.tables.entries import Ability
from rules.text import Refused, Text


def held(sheet: Sheet) -> list[Ability]:
    return [sheet.book.abilities[choice.target] for choice in sheet.build.held if choice.key == "ability"]


def uses_left(ability: Ability, vitals: Vitals) -> int | None:
    """None: it can be used at will."""
    if ability.uses_per_day is None:
        return None
    return max(0, ability.uses_per_day - vitals.ability_uses.get(ability.key, 0))


def with_uses_left(sheet: Sheet, vitals: Vitals) -> list[tuple[Ability, int | None]]:
    return [(ability, uses_left(ability, vitals)) for ability in held(sheet)]


def usable(sheet: Sheet, key: str, vitals: Vitals, *, boosted: bool = False) -> Ability:
    """The ability, if it can be used now. A hero point buys a use only when the day's are spent."""
    if not sheet.build.count("ability", key):
        raise Refused(Text("The character does not have this ability.", "Figuren har inte den förmågan."))
    ability = sheet.book.abilities[key]
    spent = uses_left(ability, vitals) == 0
    if spent and not boosted:
        raise Refused(Text("No uses left until the next day.", "Går inte att använda mer förrän nästa dag."))
    if boosted and not spent:
        raise Refused(Text("It can be used without a hero point.", "Den går att använda utan hjältepoäng."))
    if reason := helpless(vitals):
        raise Refused(reason)
    return ability

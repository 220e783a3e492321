"""Abilities, and how often they can be used in a day."""

from rules.entries import Ability
from rules.magic import helpless
from rules.sheet import Sheet
from rules.text import Text
from rules.vitals import Vitals


def held(sheet: Sheet) -> list[Ability]:
    return [sheet.book.abilities[choice.target] for choice in sheet.build.held if choice.key == "ability"]


def uses_left(ability: Ability, vitals: Vitals) -> int | None:
    """None: it can be used at will."""
    if ability.uses_per_day is None:
        return None
    return max(0, ability.uses_per_day - vitals.ability_uses.get(ability.key, 0))


def obstacle(sheet: Sheet, ability: Ability, vitals: Vitals) -> Text | None:
    if not sheet.build.count("ability", ability.key):
        return Text("The character does not have this ability.", "Figuren har inte den förmågan.")
    if uses_left(ability, vitals) == 0:
        return Text("No uses left until the next day.", "Går inte att använda mer förrän nästa dag.")
    return helpless(vitals)

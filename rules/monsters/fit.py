"""Whether a stat block makes sense under a campaign's rulebook."""

from collections.abc import Container

from rules.character import choices
from rules.character.build import Choice
from rules.character.prerequisites import unsupported
from rules.monsters.block import Carried, StatBlock
from rules.monsters.creature import CASTING_NUMBERS, build_of
from rules.monsters.terms import RIDERS
from rules.tables.book import Rulebook
from rules.terms import DEFENCES, SAVES
from rules.text import Refused, Text

_STATABLE = (
    "life",
    "stamina",
    "combat_value",
    *(f"defence.{key}" for key in DEFENCES),
    *(f"save.{key}" for key in SAVES),
    "cover_save",
    "initiative",
    *CASTING_NUMBERS,
)


def statable(book: Rulebook) -> dict[str, Text]:
    """The numbers that a monster may state outright."""
    return {key: book.numbers[key] for key in (*_STATABLE, *(f"action.{key}" for key in book.actions))}


def fitted(block: StatBlock, book: Rulebook) -> tuple[StatBlock, list[str]]:
    """The block without what `book` lacks, such as another campaign's house weapon, and the keys left out."""
    missing: list[str] = []

    def known(key: str, among: Container[str]) -> bool:
        if key not in among:
            missing.append(key)
        return key in among

    def worn(carried: Carried | None, table: str) -> Carried | None:
        return carried if carried and known(carried.key, book.table(table)) else None

    codes = {choice.code for choice in choices.all_choices(book)} if block.improvements else set()
    numbers = statable(book)
    kept = {
        "improvements": {code: count for code, count in block.improvements.items() if known(code, codes)},
        "armour": worn(block.armour, "armour"),
        "shield": worn(block.shield, "shields"),
        "weapons": tuple(weapon for weapon in block.weapons if known(weapon.key, book.weapons)),
        "stated": {key: value for key, value in block.stated.items() if known(key, numbers)},
        "spells": tuple(key for key in block.spells if known(key, book.effects)),
    }
    return (block.changed(**kept) if missing else block), missing


def check(block: StatBlock, book: Rulebook) -> None:
    """A monster buys by a character's rules, but with no cap and no budget. Raises `Refused`."""
    if missing := fitted(block, book)[1]:
        reason = Text("This campaign's rules have no {keys}.", "Kampanjens regler har inte {keys}.")
        raise Refused(reason.format(keys=", ".join(missing)))
    if not (block.attacks or block.weapons) and (
        idle := [name for key, name in RIDERS.items() if getattr(block, key)]
    ):
        reason = Text(
            "{power} needs an attack or a weapon to bring it.",
            "{power} behöver ett anfall eller ett vapen att följa med.",
        )
        raise Refused(reason.format(power=idle[0]))
    if not block.improvements:
        return
    problems = unsupported(build_of(block, book), book)
    for code, count in block.improvements.items():
        if count > 1 and (choice := Choice.parse(code)).key in choices.ONCE_ONLY:
            problems[choice] = Text("Can be bought only once.", "Kan bara köpas en gång.")
    if problems:
        lines = (Text.join([choices.name_of(choice, book), why], ": ") for choice, why in problems.items())
        raise Refused(Text.join(lines, " "))

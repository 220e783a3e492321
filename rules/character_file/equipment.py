"""What a file's character carries: the full list `gear`, and the four short keys that must agree with it."""

from collections.abc import Sequence
from typing import Any

from rules.character.build import Gear
from rules.character_file.portable import Stack
from rules.character_file.shape import CharacterFile, GearRow
from rules.reading.problems import at, check_among, quoted, within
from rules.tables.book import Rulebook
from rules.text import Refused, Text

_TABLE_OF = {"armour": "armour", "shield": "shields", "weapons": "weapons", "in_hand": "weapons"}


def short_keys(stacks: Sequence[Stack]) -> dict[str, Any]:
    equipped = {stack.gear.table: stack.gear.key for stack in stacks if stack.gear.equipped}
    keys: dict[str, Any] = {name: equipped.get(table) for name, table in _TABLE_OF.items()}
    return keys | {"weapons": tuple(stack.gear.key for stack in stacks if stack.gear.table == "weapons")}


def stacks_of(file: CharacterFile, book: Rulebook) -> tuple[Stack, ...]:
    listed: list[Stack] = []
    taken = set()
    for index, row in enumerate(file.gear):
        with within("gear", index):
            listed.append(_stack(row, book))
            if row.equipped and row.table != "items":
                if row.table in taken:
                    reason = Text(
                        "Only one of “{table}” can be equipped.",
                        "Bara en av ”{table}” kan användas åt gången.",
                    )
                    raise Refused(reason.format(table=row.table))
                taken.add(row.table)
    tables = {row.table for row in file.gear}
    stacks = (
        *(Stack(gear) for gear in _named_by_short_keys(file, book) if gear.table not in tables),
        *listed,
    )
    _check_agreement(file, stacks)
    return stacks


def _stack(row: GearRow, book: Rulebook) -> Stack:
    if row.key:
        check_among(row.key, book.goods(row.table))
    elif row.table != "items" or not row.name.strip():
        raise Refused(
            Text(
                "It needs a “key”. Among “items”, a “name” is enough.",
                "”key” saknas. Bland ”items” räcker det med ”name”.",
            )
        )
    with within("bonuses"):
        for number in row.bonuses:
            check_among(number, book.numbers)
    gear = Gear(row.table, row.key, row.name, row.equipped, row.enchantment, row.bonuses)
    return Stack(gear, row.quantity, row.note)


def _named_by_short_keys(file: CharacterFile, book: Rulebook) -> list[Gear]:
    found = []
    for name, key in (("armour", file.armour), ("shield", file.shield)):
        if key is not None:
            with within(name):
                check_among(key, book.goods(_TABLE_OF[name]))
            found.append(Gear(_TABLE_OF[name], key, equipped=True))
    for index, key in enumerate(file.weapons):
        with within("weapons", index):
            check_among(key, book.weapons)
        found.append(Gear("weapons", key, equipped=key == file.in_hand and index == file.weapons.index(key)))
    return found


def _check_agreement(file: CharacterFile, stacks: Sequence[Stack]) -> None:
    carried = short_keys(stacks)
    if file.in_hand is not None and file.in_hand not in (*carried["weapons"], *file.weapons):
        reason = Text("{key} is not among the weapons.", "{key} finns inte bland vapnen.")
        raise Refused(at(("in_hand",), reason.format(key=quoted(file.in_hand))))
    for name, value in carried.items():
        stated = getattr(file, name)
        agrees = set(stated) == set(value) if name == "weapons" else stated == value
        if name in file.model_fields_set and not agrees:
            reason = Text(
                "is {stated}, but by “gear” it is {value}. Change one of them.",
                "är {stated}, men enligt ”gear” är det {value}. Ändra det ena.",
            )
            raise Refused(at((name,), reason.format(stated=quoted(stated), value=quoted(value))))

"""The house definitions that a file carries."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.character.build import ATTRIBUTE_LOSS, Choice
from rules.character.choices import SECTIONS
from rules.character_file.portable import Portable
from rules.character_file.syntax import validated
from rules.reading.problems import check_among, within
from rules.tables.book import BOOK, TABLES, Rulebook
from rules.tables.entries import Entry
from rules.text import Refused, Text

MAX_DEFINITIONS = 500

Definitions = Mapping[str, Mapping[str, Mapping[str, Any]]]


def book_with(definitions: Definitions, ignored: list[str]) -> Rulebook:
    if sum(map(len, definitions.values())) > MAX_DEFINITIONS:
        reason = Text("The file has more than {limit} house rules.", "Filen har fler än {limit} husregler.")
        raise Refused(reason.format(limit=MAX_DEFINITIONS))
    amendments = []
    for table, entries in definitions.items():
        with within("house_rules"):
            check_among(table, TABLES)
        for key, fields in entries.items():
            original = BOOK.table(table).get(key)
            base = original.model_dump(mode="json") if original else {}
            entry = validated(
                TABLES[table], {**fields, "key": key}, ignored, ("house_rules", table, key), base
            )
            amendments.append((table, key, entry.model_dump()))
    book = BOOK.amended(amendments)
    for key, kind in book.improvements.items():
        with within("house_rules", "improvements"):
            check_among(key, BOOK.improvements)
            check_among(kind.section, SECTIONS)
    for key, feat in book.feats.items():
        with within("house_rules", "feats", key, "bonuses"):
            for number in feat.bonuses:
                check_among(number, book.numbers)
    return book


def entries_used(character: Portable) -> list[tuple[str, str]]:
    """The table and key of every entry that the character depends on."""
    return [
        (table, key)
        for table, key in dict.fromkeys(_mentioned(character))
        if key in character.book.table(table)
    ]


def _mentioned(character: Portable) -> Iterator[tuple[str, str]]:
    book, details = character.book, character.details
    yield from (("actions", key) for key in book.actions)  # Every action is on every sheet.
    yield from ((stack.gear.table, stack.gear.key) for stack in character.stacks)
    spells = (*details.known_spells, *(row.key for row in details.spell_studies), *details.failed_today)
    yield from (("effects", key) for key in spells)
    yield from (("abilities", key) for key in details.wounds.ability_uses)
    borrowed = (Choice("feat", row.feat) for row in details.running_effects if row.feat)
    for key, target in (*(improvement.choice for improvement in character.build.improvements), *borrowed):
        if key != ATTRIBUTE_LOSS:
            yield "improvements", key
        if key == "weapon_training":
            yield "weapons", target
        elif key == "ability":
            yield "abilities", target
        elif key == "feat":
            feat, _, subject = target.partition("/")
            yield "feats", feat
            yield "weapons" if book.feats[feat].applies_to == "weapon" else "effects", subject


def differing_fields(entry: Entry, other: Entry | None) -> dict[str, Any]:
    """The fields of `entry` that `other` does not share, as JSON."""
    if other is None:
        return entry.model_dump(mode="json", exclude={"key"}, exclude_defaults=True)
    theirs = other.model_dump(mode="json")
    return {name: value for name, value in entry.model_dump(mode="json").items() if value != theirs[name]}


def definitions_of(character: Portable) -> dict[str, dict[str, dict[str, Any]]]:
    definitions: dict[str, dict[str, dict[str, Any]]] = {}
    for table, key in entries_used(character):
        if fields := differing_fields(character.book.table(table)[key], BOOK.table(table).get(key)):
            definitions.setdefault(table, {})[key] = fields
    return definitions

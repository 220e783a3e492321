"""The game's tables, and a campaign's house rules laid over them."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from typing import Any

from rules.magic.effects import Effect
from rules.tables.entries import (
    Ability,
    Action,
    Armour,
    Entry,
    Feat,
    Goods,
    ImprovementKind,
    Shield,
    Traits,
    Weapon,
)
from rules.terms import NUMBERS
from rules.text import Text

TABLES: dict[str, type[Entry]] = {
    "improvements": ImprovementKind,
    "actions": Action,
    "armour": Armour,
    "shields": Shield,
    "weapons": Weapon,
    "items": Goods,
    "effects": Effect,
    "feats": Feat,
    "abilities": Ability,
}
GOODS_TABLES = ("weapons", "armour", "shields", "items")


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads((files("rules.tables") / f"{name}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Rulebook:
    improvements: Mapping[str, ImprovementKind]
    actions: Mapping[str, Action]
    armour: Mapping[str, Armour]
    shields: Mapping[str, Shield]
    weapons: Mapping[str, Weapon]
    items: Mapping[str, Goods]
    effects: Mapping[str, Effect]
    feats: Mapping[str, Feat]
    abilities: Mapping[str, Ability]

    def table(self, name: str) -> Mapping[str, Entry]:
        entries: Mapping[str, Entry] = getattr(self, name)
        return entries

    def goods(self, table: str) -> Mapping[str, Goods]:
        entries: Mapping[str, Goods] = getattr(self, table)
        return entries

    @cached_property
    def numbers(self) -> Mapping[str, Text]:
        """Every number that can take a bonus."""
        return NUMBERS | {f"action.{key}": action.name for key, action in self.actions.items()}

    def amended(self, house_rules: Iterable[tuple[str, str, Mapping[str, Any]]]) -> "Rulebook":
        """Apply (table, key, fields): a new key adds an entry, a known one changes just those fields."""
        changed: dict[str, Any] = {}
        for table, key, fields in house_rules:
            entries = changed.setdefault(table, dict(self.table(table)))
            original = entries[key].model_dump() if key in entries else {}
            entries[key] = TABLES[table].model_validate({**original, **fields, "key": key})
        return replace(self, **changed)


BOOK = Rulebook(**{table: {} for table in TABLES}).amended(
    (table, key, {name: value for name, value in row.items() if name != "traits"})
    for table in TABLES
    for key, row in read_table(table).items()
)
TRAITS = {key: Traits(**row.get("traits", {})) for key, row in read_table("improvements").items()}

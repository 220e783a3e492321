"""The way up from older versions of the archive."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from exchange.archive.adventure_tables import ADVENTURE_TABLES
from exchange.archive.format import VERSION, Manifest, Row, Rows


@dataclass(frozen=True)
class Upgrade:
    """What the next version has that this one lacks."""

    new_tables: tuple[str, ...] = ()
    new_fields: Mapping[str, Row] = field(default_factory=dict)
    """By table, with the value that an older row gets."""
    changes: Mapping[str, Callable[[Row], Row]] = field(default_factory=dict)

    def of(self, manifest: Manifest, older: Rows) -> tuple[Manifest, Rows]:
        def rows(table: str) -> Iterator[Row]:
            if table in manifest.rows:
                added = self.new_fields.get(table, {})
                change = self.changes.get(table, dict)
                yield from (change(added | row) for row in older(table))

        counts = dict.fromkeys(self.new_tables, 0) | manifest.rows
        return manifest.model_copy(update={"rows": counts}), rows


def _with_the_nod(campaign: Row) -> Row:
    """It was the rule before it was an option."""
    options = campaign.get("options")
    return (
        campaign | {"options": {"fate_needs_nod": True} | options} if isinstance(options, dict) else campaign
    )


# By the version that each reads.
UPGRADES = {
    1: Upgrade(
        new_tables=(
            "covers",
            "follow_ups",
            "joints",
            "loan_endings",
            "picture_removals",
            "showings",
            "showing_readers",
            "maps",
            "map_tiles",
            "map_sectors",
            "pieces",
            "pins",
            "page_pins",
            "scribbles",
            "magic_things",
            "identifications",
            "charges_spent",
            "rewards",
            "quests",
            *(each.name for each in ADVENTURE_TABLES),
        ),
        new_fields={
            "rolls": {"hidden": 0},
            "items": {"use": "", "thing": None},
            "individuals": {"emblem": ""},
            "death_saves": {"told_in": None},
            "characters": {"from_paper": False},
            "plays": {"at_place": "", "remarks": [], "unseen": []},
        },
        changes={"campaign": _with_the_nod},
    ),
}


def upgraded(manifest: Manifest, rows: Rows) -> tuple[Manifest, Rows]:
    for version in range(manifest.version, VERSION):
        manifest, rows = UPGRADES[version].of(manifest, rows)
    return manifest, rows

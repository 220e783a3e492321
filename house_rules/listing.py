"""A campaign's house rules, as its members read them."""

from dataclasses import dataclass

from rules.character.changes import Change
from rules.character.choices import SECTIONS
from rules.gear.shopping import SHELVES
from rules.magic.effects import Effect, Variant
from rules.magic.figures import Figure
from rules.tables import facts, house
from rules.tables.book import BOOK, Rulebook
from rules.tables.entries import Entry
from rules.text import Text

HEADINGS = {
    **SHELVES,
    "effects": Text("Spells and miracles", "Trollformler och mirakler"),
    **{table: SECTIONS[table] for table in ("actions", "feats", "abilities")},
    "improvements": Text("Improvements", "Förbättringar"),
}


@dataclass(frozen=True)
class Listed:
    book: Rulebook
    table: str
    entry: Entry

    @property
    def anchor(self) -> str:
        return f"{self.table}-{self.entry.key}"

    @property
    def is_own(self) -> bool:
        return house.is_own(self.table, self.entry.key)

    @property
    def is_house_rule(self) -> bool:
        return self.is_own or self.entry.model_dump() != BOOK.table(self.table)[self.entry.key].model_dump()

    @property
    def changes(self) -> list[Change]:
        """From the game's own figures."""
        original = BOOK.table(self.table).get(self.entry.key)
        return facts.differences(original, self.entry, self.book) if original else []

    @property
    def variants(self) -> dict[str, Variant]:
        return self.entry.variants if isinstance(self.entry, Effect) else {}

    def facts(self, variant: Variant | None = None) -> list[Figure]:
        return facts.facts(variant or self.entry, self.book)


def house_rules(book: Rulebook) -> dict[str, list[Listed]]:
    """By table, with what is retired last."""
    found = {}
    for table in HEADINGS:
        every = (Listed(book, table, entry) for entry in book.table(table).values())
        if listed := [each for each in every if each.is_house_rule]:
            found[table] = sorted(listed, key=lambda each: each.entry.retired)
    return found


def house_rule_for(book: Rulebook, term: str) -> Listed | None:
    """`term` is a key of the rules reference, such as `weapons.dagger` or `action.climb`."""
    family, _, key = term.partition(".")
    table = "actions" if family == "action" else family
    if table not in HEADINGS or key not in book.table(table):
        return None
    listed = Listed(book, table, book.table(table)[key])
    return listed if listed.is_house_rule else None

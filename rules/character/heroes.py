"""Ready heroes: an archetype with attributes and spells that suit it."""

from dataclasses import replace
from itertools import cycle
from random import Random

from rules.character.archetypes import ARCHETYPES, Archetype, purchases
from rules.character.build import Build
from rules.character.sheet import Sheet
from rules.gear import kits, money
from rules.magic import learning
from rules.options import Options
from rules.random_tables import included_tables
from rules.tables.book import Rulebook, read_table
from rules.tables.entries import Row
from rules.terms import ATTRIBUTE_LIMIT
from rules.text import Text

_TYPICAL_DIE = 4


class Hero(Row):
    key: str
    pitch: Text
    attributes: dict[str, int]
    spells: tuple[str, ...] = ()

    @property
    def archetype(self) -> Archetype:
        return ARCHETYPES[self.key]

    def attributes_summing_to(self, total: int) -> dict[str, int]:
        """A point at a time: up from the most important, or down from the least."""
        values = dict(self.attributes)
        step = 1 if total > sum(values.values()) else -1
        for key in cycle(list(values)[::step]):
            if sum(values.values()) == total:
                break
            if abs(values[key] + step) <= ATTRIBUTE_LIMIT:
                values[key] += step
        return values

    def first_spells(self, sheet: Sheet) -> list[str]:
        """Others take the place of any that the campaign has retired."""
        allowed = [each.key for each in learning.starting_choices(sheet, ())]
        wanted = dict.fromkeys(each for each in (*self.spells, *allowed) if each in allowed)
        return list(wanted)[: learning.starting_spells_left(sheet, 0)]

    def typical(self, book: Rulebook, options: Options) -> Build:
        """With ordinary dice and gold. Raises `Refused` if the campaign's rules do not allow it."""
        build = Build(self.attributes_summing_to(options.attribute_sum), options.starting_points)
        for each in purchases(self.archetype, {}, build, book, options):
            build = build.improved(replace(each, die=_TYPICAL_DIE) if each.choice.key == "stamina" else each)
        return kits.outfit(build, round(money.STARTING_GOLD.mean * money.GOLD.worth), book).worn_by(build)


HEROES = {key: Hero(key=key, **row) for key, row in read_table("heroes").items()}


def some_name(lot: Random) -> Text:
    tables = included_tables()
    parts = (lot.choice(tables[key].entries).text for key in (lot.choice(("women", "men")), "bynames"))
    return Text.join(parts, " ")

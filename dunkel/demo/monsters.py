"""What waits under the tower."""

from dunkel.demo.table import Table
from monsters.actions import bestiary as entries
from monsters.actions import encounters
from rules.monsters.bestiary import bestiary
from rules.text import Text, reader_language


def add(table: Table) -> None:
    language = reader_language.set("sv")  # Individuals are named in the GM's language.
    try:
        _prepare(table)
    finally:
        reader_language.reset(language)


def _prepare(table: Table) -> None:
    gm, vatte, lindorm = table.gm, bestiary()["vatte"].block, bestiary()["lindorm"].block
    entries.reveal(gm, "vatte", vatte.name, vatte.description)

    ambush = encounters.create_encounter(gm, "Bakhållet vid fårhagen")
    encounters.add_monsters(gm, ambush.pk, "vatte", 6)
    encounters.add_npc(gm, ambush.pk, encounters.create_npc(gm, "illvatte", "Grymnäbb").pk)

    father = lindorm.changed(
        name=Text.same("Lindormens pappa"),
        motive=Text.same("Att få veta vem som gjorde illa pojken."),
        hit_dice="12t8+36",
        stated={"defence.normal": 19, "combat_value": 6},
        hero_points=3,
    )
    entries.create_monster(gm, father)
    encounters.add_monsters(gm, encounters.create_encounter(gm, "Under tornet").pk, "lindorm", 1)

"""A character file that waits for the GM."""

from characters.files.uploads import upload_character
from dunkel.demo.table import Table, player_of
from rules import character_file
from rules.character.build import Build, Choice, Gear, Improvement
from rules.character_file import Details, Portable, Stack
from rules.tables.book import BOOK
from rules.terms import ATTRIBUTES
from rules.text import Text

_HARPOON = {
    "name": Text("Harpoon", "Harpun"),
    "price": 600,
    "martial": True,
    "hands": 1,
    "damage": "1t8",
    "uses": ("melee", "thrown"),
    "increment": 6,
}


def add(table: Table) -> None:
    improvements = (
        Improvement(Choice("stamina"), 1, die=6),
        Improvement(Choice("stamina"), 1, die=5),
        Improvement(Choice("weapon_training", "house_harpoon"), 1),
        Improvement(Choice("combat_value"), 1),
        Improvement(Choice("save", "fortitude"), 0),
    )
    visitor = Portable(
        "Vigdis Valfångare",
        Build(dict(zip(ATTRIBUTES, (2, 1, 1, 0, 0, -1), strict=True)), 9, improvements),
        (
            Stack(Gear("weapons", "house_harpoon", equipped=True, enchantment=1)),
            Stack(Gear("armour", "leather", equipped=True)),
        ),
        BOOK.amended([("weapons", "house_harpoon", _HARPOON)]),
        Details(
            background="Kom i land från en annan kampanj, långt norrut.",
            coins=4250,
            starting_gold_rolled=True,
        ),
    )
    upload_character(player_of(table.scout), character_file.write(visitor))

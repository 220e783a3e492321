"""Each figure of the book's equipment tables."""

import pytest

from rules.tables.book import BOOK

ARMOUR = [
    ("padded", "Stoppning", 5, "light", 1),
    ("leather", "Läder", 10, "light", 2),
    ("studded_leather", "Nitläder", 25, "light", 3),
    ("scale", "Fjällpansar", 50, "medium", 4),
    ("chainmail", "Ringbrynja", 150, "medium", 5),
    ("banded", "Bandpansar", 250, "heavy", 6),
    ("half_plate", "Halvrustning", 600, "heavy", 7),
    ("full_plate", "Helrustning", 1500, "heavy", 8),
]
SHIELDS = [
    ("small_shield", "Liten sköld", 15, "small", 1),
    ("medium_shield", "Medelstor sköld", 25, "medium", 2),
    ("large_shield", "Stor sköld", 50, "large", 4),
]
WEAPONS = [
    ("dagger", "Dolk", "light", 1, 2, "1t4", "melee, thrown", 3),
    ("shortspear", "Kortspjut", "light", 1, 1, "1t6", "melee, thrown", 6),
    ("staff", "Käpp", "light", 2, 0, "1t6", "melee", None),
    ("sling", "Slunga", "light", 1, 0, "1t4", "missile", 15),
    ("light_mace", "Lätt spikklubba", "martial", 1, 5, "1t6", "melee", None),
    ("heavy_mace", "Tung spikklubba", "martial", 1, 12, "1t8", "melee", None),
    ("warhammer", "Stridshammare", "martial", 1, 12, "1t8", "melee", None),
    ("greatclub", "Storklubba", "martial", 2, 5, "1t10", "melee", None),
    ("spear", "Spjut", "martial", 2, 1, "1t8", "melee", None),
    ("javelin", "Kastspjut", "martial", 1, 1, "1t6", "thrown", 9),
    ("pike", "Pik", "martial", 2, 5, "1t8", "melee", None),
    ("lance", "Lans", "martial", 1, 10, "1t8", "melee", None),
    ("handaxe", "Handyxa", "martial", 1, 6, "1t6", "melee", None),
    ("battleaxe", "Stridsyxa", "martial", 1, 10, "1t8", "melee", None),
    ("greataxe", "Storyxa", "martial", 2, 20, "1t12", "melee", None),
    ("shortsword", "Kortsvärd", "martial", 1, 10, "1t6", "melee", None),
    ("longsword", "Långsvärd", "martial", 1, 15, "1t8", "melee", None),
    ("greatsword", "Storsvärd", "martial", 2, 50, "2t6", "melee", None),
    ("heavy_crossbow", "Tungt armborst", "martial", 2, 50, "1t10", "missile", 36),
    ("light_crossbow", "Lätt armborst", "martial", 2, 35, "1t8", "missile", 24),
    ("longbow", "Långbåge", "martial", 2, 75, "1t8", "missile", 30),
    ("shortbow", "Kortbåge", "martial", 2, 30, "1t6", "missile", 18),
]


@pytest.mark.parametrize(("key", "name", "gold", "weight", "bonus"), ARMOUR)
def test_armour_has_the_books_figures(key, name, gold, weight, bonus):
    row = BOOK.armour[key]
    assert (row.name.sv, row.price, row.weight, row.bonus) == (name, gold * 100, weight, bonus)


@pytest.mark.parametrize(("key", "name", "gold", "size", "bonus"), SHIELDS)
def test_a_shield_has_the_books_figures(key, name, gold, size, bonus):
    row = BOOK.shields[key]
    assert (row.name.sv, row.price, row.size, row.bonus) == (name, gold * 100, size, bonus)


@pytest.mark.parametrize(("key", "name", "kind", "hands", "gold", "damage", "uses", "increment"), WEAPONS)
def test_a_weapon_has_the_books_figures(key, name, kind, hands, gold, damage, uses, increment):
    row = BOOK.weapons[key]
    assert (row.name.sv, row.martial, row.hands, row.price) == (
        name,
        kind == "martial",
        hands,
        gold * 100,
    )
    assert (row.damage, ", ".join(row.uses), row.increment) == (damage, uses, increment)


def test_the_tables_hold_nothing_but_the_books_rows():
    for table, rows in ((BOOK.armour, ARMOUR), (BOOK.shields, SHIELDS), (BOOK.weapons, WEAPONS)):
        assert set(table) == {row[0] for row in rows}


def test_figures_that_the_book_lacks_are_marked_as_rulings():
    assert all(BOOK.weapons[key].ruling for key in ("greatclub", "pike", "lance"))


def test_everyday_items_have_a_price_and_words_in_both_languages():
    assert len(BOOK.items) >= 40
    for item in BOOK.items.values():
        assert all([item.price, item.name.en, item.name.sv]), item.key
        assert item.description.en != item.description.sv, item.key

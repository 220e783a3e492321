import pytest

from rules.character.archetypes import alternatives
from rules.character.sheet import Sheet
from rules.gear.kits import KITS, kit_for, outfit
from rules.tables.book import BOOK
from tests.rules.builds import archetype, build

PURSES = range(3000, 18_001, 1000)
STARTS = {
    "mage": archetype("mage"),
    "nothing bought": build(),
    "warrior with shield": archetype("warrior", extra="shield_training:medium"),
    **{f"priest {c.target}": archetype("priest", melee=c.code) for c in alternatives("melee", BOOK)},
    **{f"warrior {c.target}": archetype("warrior", ranged=c.code) for c in alternatives("ranged", BOOK)},
}


def arms(character, gold, book=BOOK):
    return [
        piece.gear.key for piece in outfit(character, gold * 100, book).pieces if piece.gear.table != "items"
    ]


@pytest.mark.parametrize("key", ["warrior", "mage", "priest"])
def test_each_archetype_gets_its_own_kit(key):
    assert kit_for(archetype(key)) is KITS[key]


@pytest.mark.parametrize("character", STARTS.values(), ids=STARTS)
def test_any_starting_purse_buys_a_whole_kit_that_the_character_can_use(character):
    for purse in PURSES:
        bought = outfit(character, purse, BOOK)
        after = Sheet(bought.worn_by(character))
        assert bought.price <= purse
        assert bought.kit.needs.keys() <= {piece.gear.key for piece in bought.pieces}
        assert after.build.equipped("armour")
        assert (after.attacks[0].gear.equipped, after.attacks[0].use) == (True, "melee")
        assert any(attack.use != "melee" for attack in after.attacks)
        assert all(attack.trained for attack in after.attacks)
        assert (after.armour_penalty.amount, after.idle_shield) == (0, None)


def test_the_poorest_warrior_gets_sword_and_leather_but_no_bow():
    assert arms(archetype("warrior"), 30) == ["longsword", "sling", "leather"]


def test_the_richest_warrior_gets_both_weapons_and_the_best_defence_that_the_rest_buys():
    # 130 gp are left after needs, weapons and arrows: too little for chainmail.
    assert arms(archetype("warrior"), 180) == ["longsword", "shortbow", "scale", "small_shield"]


def test_a_bow_comes_with_arrows():
    assert "arrows" in {piece.gear.key for piece in outfit(archetype("warrior"), 6000, BOOK).pieces}


def test_a_two_handed_weapon_comes_without_a_shield():
    assert arms(archetype("priest", melee="weapon_training:greataxe"), 180) == [
        "greataxe",
        "sling",
        "chainmail",
    ]


def test_a_weapon_beyond_the_purse_gives_way_to_a_light_one():
    assert arms(archetype("warrior", melee="weapon_training:greatsword"), 30)[0] == "shortspear"


def test_a_kit_neither_repeats_nor_displaces_what_is_carried():
    heir = build("weapon_training:longsword", using=["longsword", "padded", "knapsack"])
    pieces = outfit(heir, 10_000, BOOK).pieces
    assert not {"longsword", "knapsack"} & {piece.gear.key for piece in pieces}
    assert [piece.gear.key for piece in pieces if piece.gear.equipped] == ["small_shield"]


def test_a_kit_follows_house_prices_and_leaves_out_what_is_retired():
    book = BOOK.amended(
        [("armour", "chainmail", {"price": 2000}), ("weapons", "shortbow", {"retired": True})]
    )
    assert arms(archetype("warrior"), 60, book) == ["longsword", "sling", "chainmail", "small_shield"]


def test_an_empty_purse_gets_only_what_is_free():
    assert [piece.gear.key for piece in outfit(archetype("mage"), 0, BOOK).pieces] == ["staff", "sling"]

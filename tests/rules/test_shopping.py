import pytest

from rules.gear.shopping import Ware, alphabetical, figures, shelves
from rules.tables.book import BOOK
from rules.text import Text
from tests.rules.builds import gear, sheet, shown


def ware(key, buyer):
    table = gear(key).table
    return Ware(buyer, table, BOOK.goods(table)[key])


def test_new_armour_is_compared_with_what_is_worn():
    offered = ware("chainmail", sheet("armour_training:medium", using=["leather"], dexterity=1))
    assert shown(offered.changes) == {
        "Defence": ("13", "16"),
        "Defence from behind": ("13", "16"),
        "Cover save": ("+3", "+6"),
    }
    assert offered.warnings == []


def test_untrained_armour_shows_both_its_protection_and_its_price_in_agility():
    offered = ware("scale", sheet(using=["staff"]))
    changes = shown(offered.changes)
    assert (changes["Defence"], changes["Staff, melee"]) == (("10", "14"), ("+0", "−4"))
    assert [text.sv for text in offered.warnings] == [
        "Otränad: −4 på anfall och på allt som kräver rörlighet. Träning i medeltungt pansar köps för FP."
    ]


def test_a_weapon_shows_the_attack_that_it_would_give():
    offered = ware("longsword", sheet("combat_value", strength=2))
    assert shown(offered.changes) == {
        "Longsword, melee": ("–", "−1"),
        "Longsword, melee: damage": ("–", "1d8+2"),
    }
    assert "−4 on attacks" in offered.warnings[0].en


@pytest.mark.parametrize("key", ["dagger", "studded_leather", "small_shield", "rope"])
def test_what_everyone_is_trained_in_has_no_warning(key):
    assert ware(key, sheet()).warnings == []


def test_an_untrained_shield_changes_nothing_and_says_why():
    offered = ware("large_shield", sheet("shield_training:medium"))
    assert offered.changes == []
    assert ["does not count" in text.en for text in offered.warnings] == [True]


def test_a_shield_and_a_two_handed_weapon_warn_of_each_other():
    staff = ware("staff", sheet(using=["small_shield"]))
    shield = ware("small_shield", sheet(using=["staff"]))
    assert shown(staff.changes)["Defence"] == ("11", "10")
    assert staff.warnings == shield.warnings
    assert "both hands" in shield.warnings[0].en


def test_a_shield_that_is_already_idle_is_not_blamed_on_other_wares():
    assert ware("leather", sheet(using=["large_shield"])).warnings == []


def test_shelves_put_what_one_is_trained_in_first_and_leave_out_the_retired():
    book = BOOK.amended([("weapons", "sling", {"retired": True})])
    weapons = [each.goods.key for each in shelves(sheet("weapon_training:longbow", book=book))["weapons"]]
    assert weapons[:4] == ["dagger", "shortspear", "staff", "longbow"]
    assert len(weapons) == 21


def test_a_weapon_shows_among_its_uses_even_if_one_is_already_owned():
    offered = ware("dagger", sheet(strength=2, dexterity=-1, using=["dagger"]))
    attacks = [(attack.use, attack.bonus.total, str(attack.damage)) for attack in offered.attacks]
    assert (attacks, offered.main_changes) == ([("melee", 2, "1t4+2"), ("thrown", -1, "1t4+2")], [])


def test_the_short_list_of_armours_changes_keeps_the_attack_in_hand():
    offered = ware("scale", sheet(using=["sling", "staff"]))
    assert list(shown(offered.main_changes)) == ["Defence", "Cover save", "Staff, melee"]


def test_things_are_sorted_in_swedish_order():
    names = sorted(map(Text.same, ["Örn", "Åke", "Zloss", "ärla", "Élan"]), key=alphabetical)
    assert [name.sv for name in names] == ["Élan", "Zloss", "Åke", "ärla", "Örn"]


def test_a_wares_figures_fit_on_one_line():
    assert figures(BOOK.weapons["longbow"]).sv == "1t8 · skott · 30\u00a0m · tvåhänt"
    assert figures(BOOK.armour["banded"]).en == "+6 · heavy armour"

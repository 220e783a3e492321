import pytest
from django.core.exceptions import PermissionDenied

from campaign.actions import house_rules
from campaign.change import change
from rules.tables.book import BOOK
from rules.text import Refused, Text

TORCH = {"name": Text.same("Älvfackla"), "price": 30}


def add(member, table, fields, key=""):
    with change(member) as changing:
        house_rules.add_house_rule(changing, table, fields, key)
        return changing.campaign.book.table(table)


def test_each_new_entry_gets_a_key_of_its_own_and_never_replaces_another(cast):
    for wish in ("", "", "sack", "elf_torch"):
        items = add(cast.gm, "items", TORCH, wish)
    new = items.keys() - BOOK.items.keys()
    assert new == {"house_alvfackla", "house_alvfackla_2", "house_alvfackla_3", "elf_torch"}
    assert items["sack"] == BOOK.items["sack"]


@pytest.mark.parametrize(
    ("table", "fields", "why"),
    [
        ("items", TORCH | {"price": -1}, "price: must be at least 0"),
        ("items", TORCH | {"name": Text.same(" ")}, "A name must"),
        ("items", TORCH | {"description": Text.same("a\0")}, "null"),
        ("weapons", TORCH, "martial: is missing"),
        ("feats", {"name": TORCH["name"], "bonuses": {"luck": 1}}, "luck"),
        ("improvements", TORCH | {"section": "combat"}, "There is no"),
        ("potions", TORCH, "potions"),
    ],
)
def test_an_entry_that_does_not_fit_is_refused_with_its_cause(cast, table, fields, why):
    with pytest.raises(Refused, match=why):
        add(cast.gm, table, fields)
    assert not cast.campaign.house_rules.exists()


def test_only_a_gm_adds_house_rules(cast):
    with pytest.raises(PermissionDenied):
        add(cast.owner, "items", TORCH)
    assert not cast.campaign.house_rules.exists()


def test_a_campaign_has_no_more_house_rules_than_a_character_file_can_carry(cast, monkeypatch):
    monkeypatch.setattr(house_rules, "MAX_DEFINITIONS", 1)
    add(cast.gm, "items", TORCH)
    with pytest.raises(Refused, match="at most 1 house"):
        add(cast.gm, "items", TORCH)

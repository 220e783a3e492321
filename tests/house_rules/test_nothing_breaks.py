"""A house rule does what it says, and breaks nothing that was there."""

from django.urls import reverse

from characters.access import CharacterAccess
from characters.files.download import portable
from house_rules.actions import change_entry, retire_entry
from monsters.actions.encounters import add_monsters
from rules import character_file
from rules.character import archetypes
from rules.options import Options
from rules.tables.book import BOOK
from rules.text import Text
from tests.cast import client_of, refusal
from tests.effects.steps import beast, cast_on, life, mage, priest
from tests.monsters.foes import as_sent, monster, texts, url
from tests.rules.builds import build, sheet


def test_an_own_spell_is_written_in_the_same_words_as_the_game_s(evening, desk):
    workings = {"affects_kinds": "undead", "does_flees": "on", "does_ends_on": "wound", "tags": "fire"}
    desk.save("new/effects/", name="Solglimt", damage="2", duration="permanent", save="none", **workings)
    arla, mummy, wolf = mage(evening, using=["staff"]), beast(evening, "mumie"), beast(evening, "wolf")
    evening.teach(arla, "house_solglimt"), evening.fight(arla, mummy, wolf)
    for each in mummy, wolf:
        cast_on(evening, arla, "house_solglimt", each)
    assert [(life(evening, each), evening.now(each).fighter.has_fled) for each in (mummy, wolf)] == [
        (26, True),
        (30, False),
    ]
    evening.attack(arla, mummy, 20, 1)
    assert evening.conditions(mummy) == []


def test_a_feat_for_one_weapon_raises_only_that_one():
    focus = {"name": Text.same("Fokus"), "applies_to": "weapon", "bonuses": {"attack": 1}}
    book = BOOK.amended([("feats", "house_focus", focus)])
    armed = sheet(
        "feat:house_focus/dagger", "feat:house_focus/staff", using=["dagger", "staff", "sling"], book=book
    )
    assert {each.weapon.key: each.bonus.total for each in armed.attacks} == {
        "dagger": 1,
        "staff": 1,
        "sling": 0,
    }


def test_a_believer_keeps_a_retired_miracle_that_no_new_one_gets(evening):
    orjan = priest(evening)
    retire_entry(evening.gm, "effects", "bless")
    cast_on(evening, orjan, "bless", [orjan])
    assert evening.conditions(orjan) == ["Bless"]
    assert "not among the known" in refusal(cast_on, evening, priest(evening), "bless")
    written = character_file.write(portable(CharacterAccess(evening.anna, evening.cast.fresh(orjan))))
    assert character_file.read(written).details.running_effects[0].against


def test_a_raised_price_leaves_the_warrior_the_rest():
    book = BOOK.amended([("improvements", "stamina", {"price": 2})])
    bought = archetypes.purchases(archetypes.ARCHETYPES["warrior"], {}, build(points=6), book, Options())
    assert sum(each.paid for each in bought) == 6


def test_the_builder_s_total_counts_a_retired_weapon(cast):
    made, client = monster(cast, weapons=["longsword"], stated={"combat_value": 9}), client_of(cast.gm)
    retire_entry(cast.gm, "weapons", "longsword")
    sent = as_sent(client.get(url(cast, "edit", made.pk)), ".builder")
    assert texts(client.post(url(cast, "tally"), sent), "[data-points]") == [f"{made.points} FP"]


def test_list_page_encounter_and_forecast_give_one_figure_after_a_price_has_changed(cast):
    made, client = (
        monster(cast, attributes={"charisma": 3}, improvements={"combat_value": 7}),
        client_of(cast.gm),
    )
    encounter = add_monsters(cast.gm, None, str(made.pk), 1)
    change_entry(cast.gm, "improvements", "combat_value", {"price": 11})
    forecast = reverse("monsters:forecast", args=[cast.campaign.pk, encounter.pk])
    for page in (
        url(cast, "bestiary"),
        made.get_absolute_url(),
        url(cast, "encounters"),
        encounter.get_absolute_url(),
    ):
        assert "77 FP" in texts(client.get(page), "main")[0], page
    assert "the foes have 77" in texts(client.get(forecast), "main")[0]

import pytest
from django.http import QueryDict
from django.utils.http import urlencode

from monsters.forms.builder import MonsterForm
from rules.monsters.bestiary import bestiary
from rules.monsters.creature import build_of
from rules.tables.book import BOOK
from rules.terms import ATTRIBUTES
from rules.text import Text
from tests.cast import client_of, text_of
from tests.monsters.foes import as_sent, monster, texts, url


def comparable(block):
    return block.changed(
        attributes=dict.fromkeys(ATTRIBUTES, 0) | block.attributes, spells=sorted(block.spells)
    )


@pytest.mark.parametrize("key", bestiary())
def test_the_builder_gives_back_an_untouched_entry_in_both_languages(key):
    block = bestiary()[key].block
    shown = {f.name: f.value() for f in MonsterForm(None, block, BOOK) if f.value() is not None}
    form = MonsterForm(QueryDict(urlencode(shown, doseq=True)), block, BOOK)
    assert form.is_valid(), form.errors
    assert comparable(form.block) == comparable(block)


@pytest.mark.parametrize("key", ["drake", "zealot", "mara", "night_raven"])
def test_the_page_carries_every_field_of_an_entry(cast, key):
    client = client_of(cast.gm)
    client.post(url(cast, "copy", key), as_sent(client.get(url(cast, "copy", key)), ".builder"))
    saved = cast.campaign.monsters.get()
    assert comparable(saved.block) == comparable(bestiary()[key].block)
    assert client.get(saved.get_absolute_url()).status_code == 200


def test_a_monster_is_built_from_values_as_people_type_them(cast):
    typed = {
        "name": " Gruvans fasa ",
        "strength": "+7",
        "dexterity": "−1",
        "hit_dice": "3",
        "speed-fly": "4,5",
        "buy-attribute-strength": "2",
        "attacks-2-name": "Bett",
        "attacks-2-damage": "1D6 + 2",
        "attacks-2-bonus": "0",
        "attacks-2-riders": "paralysis",
        "paralysis-dc": "13",
    }
    client_of(cast.gm).post(url(cast, "new"), typed)
    block = cast.campaign.monsters.get().block
    assert (block.name, block.hit_dice, block.speeds) == (Text.same("Gruvans fasa"), "3t8", {"fly": 4.5})
    assert (build_of(block).attribute("strength"), block.attributes["dexterity"]) == (9, -1)
    assert block.attributes["wisdom"] is None
    assert [(a.damage, a.bonus, a.riders) for a in block.attacks] == [("1t6+2", 0, ("paralysis",))]


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"hit_dice": "many"}, "hit_dice", "cannot be read as dice"),
        ({"hit_dice": "500"}, "hit_dice", "at most 100 dice"),
        ({"hit_dice": "0"}, "hit_dice", "cannot be read as dice"),
        ({"hit_dice": "1d8+99999"}, "hit_dice", "9999"),
        ({"speed-foot": "nan"}, "speed-foot", "number"),
        ({"attacks-0-damage": "1d6"}, "attacks-0-name", "Give it a name"),
        (
            {"attacks-0-name": "Bett", "attacks-0-riders": "blood_drain"},
            "blood_drain-life_per_minute",
            "needs",
        ),
        ({"breath-name": "Eld"}, "breath-damage", "Fill this in"),
        ({"learn-training": "armour_training:heavy"}, None, "Requires training in medium armour"),
    ],
)
def test_bad_input_is_named_at_its_field_and_nothing_is_lost(cast, typed, field, message):
    reply = client_of(cast.gm).post(url(cast, "new"), {"name": "Gruvans fasa", **typed})
    assert reply.status_code == 422
    assert message in texts(reply, f'[data-field="{field}"]' if field else ".problem")[0]
    assert "Gruvans fasa" in text_of(reply)
    assert not cast.campaign.monsters.exists()


def test_the_tally_stands_beside_the_partys_and_saves_nothing(cast):
    reply = client_of(cast.gm).post(url(cast, "tally"), {"strength": 3, "stated-combat_value": 6})
    assert texts(reply, "summary") == ["6 FP Level 1 The party: 6 FP, one character. An even match."]
    assert not cast.campaign.monsters.exists()


def test_two_tabs_that_save_the_same_monster_lose_neither(cast):
    wolf, client = monster(cast), client_of(cast.gm)
    edit = url(cast, "edit", wolf.pk)
    client.post(edit, {"name": "First", "version": 1})
    second = {"name": "Second", "version": 1}
    assert "changed this monster meanwhile" in text_of(client.post(edit, second))
    client.post(edit, second | {"as_new": "on"})
    assert sorted(cast.campaign.monsters.values_list("name_en", flat=True)) == ["First", "Second"]


def test_a_ticked_attack_is_removed(cast):
    client = client_of(cast.gm)
    sent = as_sent(client.get(url(cast, "copy", "troll")), ".builder")
    client.post(url(cast, "copy", "troll"), sent | {"attacks-0-remove": "on"})
    assert [attack.name for attack in cast.campaign.monsters.get().block.attacks] == [
        Text("Rock", "Stenbumling")
    ]


def test_an_absurdly_strong_monster_can_be_saved_found_and_met(cast):
    client = client_of(cast.gm)
    client.post(
        url(cast, "new"),
        {"name": "Ragnarök", "attacks-0-name": "Slut", "attacks-0-damage": "100d1000x1000000"},
    )
    assert "Ragnarök" in text_of(client.get(url(cast, "bestiary"), {"levels": "11"}))
    met = client.post(url(cast, "enlist", cast.campaign.monsters.get().pk), {"count": 1}, follow=True)
    assert texts(met, "#foes li b") == ["Ragnarök 1"]

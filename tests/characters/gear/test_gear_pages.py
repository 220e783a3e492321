import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from characters.gear import carrying, shop
from characters.vitals import wounds
from reference.chapters import look_up
from rules.tables.book import BOOK
from tests.cast import client_of, text_of
from tests.characters.gear.helpers import buy, carried, fill_purse, friend_of, item_id


def url(cast, name, *more):
    return reverse(f"characters:{name}", args=[cast.character.pk, *more])


def page(cast, name, who=None):
    return LexborHTMLParser(client_of(who or cast.owner).get(url(cast, name)).content.decode())


@pytest.mark.parametrize(("how", "left"), [("add", 11_250), ("take", 8750), ("set", 1250)])
def test_the_gm_adds_takes_or_sets_an_amount_as_typed(cast, how, left):
    fill_purse(cast, 100)
    client_of(cast.gm).post(url(cast, "change_purse"), {"amount": "12 guld, 5 sp", "how": how})
    assert cast.fresh().copper == left


def test_an_ambiguous_amount_is_kept_and_explained(cast):
    fill_purse(cast, 2000)
    reply = client_of(cast.owner).post(url(cast, "pay"), {"amount": "1,500"})
    assert reply.status_code == 422
    assert "can mean two things" in text_of(reply)
    assert 'value="1,500"' in text_of(reply)
    assert cast.fresh().copper == 200_000


@pytest.mark.parametrize(
    ("faces", "gold"), [("2 5 6", 130), ("2+5+6", 130), ("256", 130), ("13", 0), ("2 5 7", 0)]
)
def test_real_dice_are_typed_one_by_one(cast, faces, gold):
    client_of(cast.owner).post(url(cast, "roll_gold"), {"faces": faces})
    assert cast.fresh().copper == gold * 100


def test_a_purchase_sent_twice_is_made_once(cast):
    fill_purse(cast, 100)
    form = {"table": "weapons", "key": "dagger", "quantity": 1, "token": "the same"}
    for _ in range(2):
        client_of(cast.owner).post(url(cast, "buy_item"), form)
    assert (carried(cast), cast.fresh().copper) == ({"dagger": 1}, 9800)


def test_the_shop_warns_shows_the_effect_and_says_what_is_missing(cast):
    fill_purse(cast, 100)
    row = page(cast, "shop").css_first("#ware-armour-chainmail")
    for words in ("Untrained: −5", "Defence 10 → 15", "50\u00a0gp more needed"):
        assert words in row.text()
    assert "disabled" in row.css_first("button").attributes


def test_the_gm_writes_an_enchanted_thing_in_one_form(cast):
    form = {"base": "weapons:dagger", "name": "Sticka", "quantity": 1, "enchantment": "+1"}
    client_of(cast.gm).post(url(cast, "add_item"), form | {"number_1": "save.will", "amount_1": "−2"})
    (item,) = cast.fresh().carried
    assert (item.key, item.enchantment, item.bonuses) == ("dagger", 1, {"save.will": -2})
    editing = LexborHTMLParser(client_of(cast.gm).get(url(cast, "alter_item", item.pk)).content.decode())
    assert editing.css_first("[name=number_0] [selected]").attributes["value"] == "save.will"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"amount_0": 1}, "Choose the number"),
        ({"number_0": "life"}, "how large"),
        ({"number_0": "life", "amount_0": 1, "number_1": "life", "amount_1": 2}, "already has a bonus"),
    ],
)
def test_a_half_written_bonus_is_pointed_out(cast, rows, message):
    reply = client_of(cast.gm).post(url(cast, "add_item"), {"name": "Ring", "quantity": 1, **rows})
    assert message in text_of(reply)
    assert carried(cast) == {}


def test_a_players_forms_ignore_the_gms_fields(cast):
    form = {"base": "armour:full_plate", "name": "Ring", "quantity": 1, "number_0": "life", "amount_0": 9}
    client_of(cast.owner).post(url(cast, "add_item"), form)
    (item,) = cast.fresh().carried
    assert (item.table, item.key, item.bonuses) == ("items", "", {})
    client_of(cast.owner).post(
        url(cast, "part_with", item.pk), {"how": "sell", "quantity": 1, "agreed": "99"}
    )
    assert (carried(cast), cast.fresh().copper) == ({"Ring": 1}, 0)


def test_giving_needs_a_recipient(cast):
    buy(cast, "staff")
    reply = client_of(cast.owner).post(
        url(cast, "part_with", item_id(cast, "staff")), {"how": "give", "quantity": 1}
    )
    assert (reply.status_code, carried(cast)) == (422, {"staff": 1})


def test_a_things_name_and_note_stay_text(cast):
    name = "<i id=x>{price}%s</i>"
    carrying.add_item(
        cast.gm, cast.character, {"table": "weapons", "key": "dagger", "name": name, "note": name}
    )
    for each in ("gear", "sheet", "history"):
        shown = page(cast, each)
        assert name in shown.text()
        assert not shown.css("#x")


def test_another_player_sees_the_gear_but_no_controls(cast):
    buy(cast, "staff")
    shown = page(cast, "gear", cast.other).css_first("main")
    assert "Staff" in shown.text()
    assert not shown.css("form")


def test_the_kit_is_offered_after_the_gold_and_until_the_character_is_equipped(cast):
    def offered():
        return [step.id for step in page(cast, "gear").css("#starting-gold, #kit")]

    assert offered() == ["starting-gold"]
    fill_purse(cast, 100)
    buy(cast, "dagger")
    assert offered() == ["kit"]
    wounds.record_damage(cast.owner, cast.character, 1)
    assert offered() == []


@pytest.mark.parametrize("name", ["gear", "shop", "sheet"])
def test_queries_do_not_grow_with_things_or_the_party(cast, name):
    def queries():
        client = client_of(cast.owner)
        with CaptureQueriesContext(connection) as seen:
            assert client.get(url(cast, name)).status_code == 200
        return len(seen)

    fill_purse(cast, 180)
    buy(cast, "padded")
    few = queries()
    friend_of(cast)
    shop.buy_kit(cast.owner, cast.character)
    assert queries() == few


def test_every_ware_and_belonging_links_to_a_rule_that_exists(cast):
    client = client_of(cast.gm)
    dagger = {"table": "weapons", "key": "dagger", "price": BOOK.weapons["dagger"].price, "quantity": 1}
    client.post(reverse("characters:buy_item", args=[cast.character.pk]), dagger | {"gift": True})
    shop, gear = (
        text_of(client.get(reverse(f"characters:{name}", args=[cast.character.pk])))
        for name in ("shop", "gear")
    )
    assert reverse("reference:term", args=["weapons.dagger"]) in gear
    for table, key in re.findall(r'id="ware-(\w+)-(\w+)"', shop) or pytest.fail("The shop is empty."):
        assert reverse("reference:term", args=[f"{table}.{key}"]) in shop
        assert look_up(f"{table}.{key}")

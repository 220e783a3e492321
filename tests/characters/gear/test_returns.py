"""Returning a purchase, and editing a stack."""

import pytest
from django.urls import reverse

from characters.gear import carrying, shop
from characters.vitals import rests
from tests.cast import client_of, text_of
from tests.characters.gear.helpers import buy, carried, equipped, fill_purse, friend_of, item_id, undo


@pytest.fixture(autouse=True)
def _rich(cast):
    fill_purse(cast, 1000)


def sell(cast, name, quantity=1):
    """What it fetched, in copper."""
    before = cast.fresh().copper
    shop.sell_item(cast.owner, cast.character, item_id(cast, name), quantity)
    return cast.fresh().copper - before


def name(cast, key, new, quantity=None):
    return carrying.alter_item(cast.owner, cast.character, item_id(cast, key), {"name": new}, quantity)


def edit(cast, thing, who="owner", **typed):
    url = reverse("characters:alter_item", args=[cast.character.pk, item_id(cast, thing)])
    return client_of(getattr(cast, who)).post(url, typed)


@pytest.mark.parametrize(
    ("old", "new"), [("leather", "scale"), ("small_shield", "medium_shield"), ("dagger", "longsword")]
)
@pytest.mark.parametrize("named", [False, True])
def test_returning_a_purchase_puts_back_on_what_it_replaced(cast, old, new, named):
    buy(cast, old)
    rests.rest(cast.gm)
    buy(cast, new)
    carrying.equip(cast.owner, cast.character, item_id(cast, new))
    if named:
        name(cast, new, "Arvet")
    sell(cast, "Arvet" if named else new)
    assert equipped(cast) == {old}


@pytest.mark.parametrize("how", ["return", "undo"])
def test_the_first_armour_is_back_on_when_two_others_have_gone_back_oldest_first(cast, how):
    buy(cast, "leather")
    for key, purchase in [(key, buy(cast, key)) for key in ("padded", "scale")]:
        sell(cast, key) if how == "return" else undo(cast, purchase)
    assert equipped(cast) == {"leather"}


def test_selling_used_armour_puts_nothing_on(cast):
    buy(cast, "leather"), buy(cast, "scale")
    rests.rest(cast.gm)
    sell(cast, "scale")
    assert equipped(cast) == set()


def test_a_named_purchase_goes_back_for_what_was_paid_and_a_used_one_for_half(cast):
    buy(cast, "dagger")
    rests.rest(cast.gm)
    buy(cast, "dagger", 2)
    name(cast, "dagger", "Udd", 1)
    name(cast, "dagger", "Egg")
    assert (sell(cast, "Udd"), sell(cast, "Egg", 2)) == (200, 200 + 100)


def test_a_purchase_that_was_given_away_and_back_is_still_unused(cast):
    buy(cast, "dagger")
    friend = friend_of(cast)
    carrying.give_item(cast.owner, cast.character, item_id(cast, "dagger"), friend.pk)
    carrying.give_item(cast.other, friend, cast.fresh(friend).carried[0].pk, cast.character.pk)
    assert sell(cast, "dagger") == 200


@pytest.mark.parametrize("count", [1, 8])
def test_how_many_sets_the_size_of_a_stack_and_can_be_undone(cast, count):
    carrying.add_item(cast.owner, cast.character, {"name": "Äpple"}, 5)
    edit(cast, "Äpple", name="Äpple", quantity=count, seen=5)
    assert carried(cast) == {"Äpple": count}
    undo(cast, cast.character.history.unfiltered().first(), cast.owner)
    assert carried(cast) == {"Äpple": 5}


def test_only_the_gm_writes_up_more_of_what_the_shop_sells(cast):
    buy(cast, "dagger")
    assert "buy them in the shop" in text_of(edit(cast, "dagger", quantity=3, seen=1))
    edit(cast, "dagger", "gm", quantity=3, seen=1)
    assert carried(cast) == {"dagger": 3}


def test_a_part_of_a_stack_can_be_named(cast):
    buy(cast, "dagger", 3)
    edit(cast, "dagger", name="Udd", quantity=3, seen=3, only=1)
    assert carried(cast) == {"dagger": 2, "Udd": 1}


def test_an_old_edit_page_neither_brings_back_nor_recounts_what_was_used_meanwhile(cast):
    carrying.add_item(cast.owner, cast.character, {"name": "Äpple"}, 5)
    carrying.drop_item(cast.gm, cast.character, item_id(cast, "Äpple"), 2)
    assert "meanwhile become 3" in text_of(edit(cast, "Äpple", name="Äpple", quantity=4, seen=5))
    edit(cast, "Äpple", name="Päron", quantity=5, seen=5)
    assert carried(cast) == {"Päron": 3}

"""No overdraft and nothing duplicated, on real connections."""

from collections import Counter

import pytest

from characters.gear import carrying, purse, shop
from characters.undo.reversals import undo_entry
from tests.cast import at_once
from tests.characters.gear.helpers import buy, carried, fill_purse, friend_of, item_id

pytestmark = pytest.mark.django_db(transaction=True)


def outcomes(*attempts):
    return Counter(type(result).__name__ for result in at_once(*attempts))


def test_twenty_buyers_with_gold_for_two_swords_get_two(cast):
    fill_purse(cast, 31)
    assert outcomes(*[lambda: buy(cast, "longsword")] * 20) == {"LogEntry": 2, "Refused": 18}
    assert (carried(cast), cast.fresh().copper) == ({"longsword": 2}, 100)


def test_a_thing_sold_given_and_taken_back_at_once_goes_one_way(cast):
    fill_purse(cast, 15)
    friend, bought = friend_of(cast), buy(cast, "longsword")
    sword = item_id(cast, "longsword")
    attempts = [
        lambda: shop.sell_item(cast.owner, cast.character, sword),
        lambda: carrying.give_item(cast.gm, cast.character, sword, friend.pk),
        lambda: undo_entry(cast.gm, cast.character, bought.pk),
    ]
    assert outcomes(*attempts * 3) == {"LogEntry": 1, "Refused": 8}
    assert carried(cast) == {}
    assert (cast.fresh().copper, carried(cast, friend)) in [(1500, {}), (0, {"longsword": 1})]


def test_coins_given_both_ways_at_once_neither_deadlock_nor_multiply(cast):
    friend = friend_of(cast)
    for character in (cast.character, friend):
        fill_purse(cast, 5, character)
    there_and_back = [
        lambda: purse.give_coins(cast.owner, cast.character, friend.pk, 100),
        lambda: purse.give_coins(cast.other, friend, cast.character.pk, 30),
    ]
    assert outcomes(*there_and_back * 5) == {"LogEntry": 10}
    assert (cast.fresh().copper, cast.fresh(friend).copper) == (150, 850)


def test_starting_gold_asked_for_ten_times_at_once_is_rolled_once(cast, dice):
    dice += [4, 4, 4]
    attempts = [lambda: purse.roll_starting_gold(cast.owner, cast.character)] * 10
    assert outcomes(*attempts) == {"LogEntry": 1, "Refused": 9}
    assert cast.fresh().copper == 12_000

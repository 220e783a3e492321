from contextlib import suppress
from random import Random

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.models import HouseRule, LogEntry
from characters.advancement.improvements import take_archetype
from characters.creation import actions as creation
from characters.gear import carrying, purse, shop, stacks
from characters.models.gear import Item
from characters.undo.reversals import undo_entry
from characters.vitals import wounds
from rules.text import Refused
from tests.cast import BJORNULF
from tests.characters.gear.helpers import buy, carried, equipped, fill_purse, friend_of, item_id, undo
from tests.rules.builds import refusal


@pytest.fixture(autouse=True)
def _a_hundred_gold(cast):
    fill_purse(cast, 100)


def play(cast):
    return wounds.record_damage(cast.owner, cast.character, 1)


def sell(cast, key, quantity=1, by=None, **options):
    """Gives the copper that it brought."""
    before = cast.fresh().copper
    shop.sell_item(by or cast.owner, cast.character, item_id(cast, key), quantity, **options)
    return cast.fresh().copper - before


def house_rule(cast, table, key, **fields):
    HouseRule.objects.create(campaign=cast.campaign, table=table, key=key, fields=fields)
    cast.campaign.note_changed_house_rules()


def test_a_purchase_is_paid_for_and_like_things_share_a_stack(cast):
    buy(cast, "torch", 3)
    buy(cast, "torch", 2)
    assert (carried(cast), cast.fresh().copper) == ({"torch": 5}, 10_000 - 5 * 2)


def test_what_the_purse_cannot_pay_is_refused_with_what_is_missing(cast):
    assert "50\u00a0gp more needed" in refusal(buy, cast, "chainmail").en
    assert (carried(cast), cast.fresh().copper) == ({}, 10_000)


@pytest.mark.parametrize("quantity", [0, -1, 1_000_001])
def test_an_impossible_quantity_is_refused(cast, quantity):
    assert "from 1 to" in refusal(buy, cast, "staff", quantity).en


def test_only_the_shelves_are_for_sale_and_not_what_is_retired(cast):
    house_rule(cast, "weapons", "pike", retired=True)
    for table, key in (("weapons", "pike"), ("weapons", "rope"), ("feats", "dodge"), ("amended", "x")):
        assert "not to be had" in refusal(shop.buy_item, cast.owner, cast.character, table, key).en


def test_nobody_pays_another_price_than_the_one_shown(cast):
    house_rule(cast, "weapons", "dagger", price=900)
    assert "now 9\u00a0gp" in refusal(buy, cast, "dagger", quoted=200).en
    assert "price is now" in refusal(shop.buy_kit, cast.owner, cast.character, quoted=1).en


def test_new_armour_is_put_on_but_a_new_weapon_only_fills_an_empty_hand(cast):
    for key in ("padded", "leather", "small_shield", "dagger", "staff", "rope"):
        buy(cast, key)
    assert equipped(cast) == {"leather", "small_shield", "dagger"}
    assert cast.fresh().sheet.defence["normal"].total == 13


def test_taking_a_weapon_in_hand_puts_the_other_away(cast):
    for key in ("small_shield", "dagger", "staff"):
        buy(cast, key)
    carrying.equip(cast.owner, cast.character, item_id(cast, "staff"))
    assert equipped(cast) == {"small_shield", "staff"}
    assert cast.fresh().sheet.defence["normal"].total == 10


def test_a_kit_is_one_purchase_that_a_player_can_undo(cast):
    take_archetype(cast.owner, cast.character, "warrior", {})
    entry = shop.buy_kit(cast.owner, cast.character)
    assert equipped(cast) == {"longsword", "scale"}
    assert (carried(cast)["shortbow"], carried(cast)["torch"]) == (1, 3)
    undo(cast, entry, by=cast.owner)
    assert (carried(cast), cast.fresh().copper) == ({}, 10_000)


def test_a_purchase_goes_back_in_full_until_it_is_taken_into_play(cast):
    buy(cast, "longsword", 2)
    assert sell(cast, "longsword") == 1500
    play(cast)
    assert sell(cast, "longsword") == 750
    assert (carried(cast), cast.fresh().sheet.attacks) == ({}, [])


def test_buying_a_new_one_does_not_make_the_old_one_returnable(cast):
    buy(cast, "dagger", 2)
    play(cast)
    buy(cast, "dagger")
    assert sell(cast, "dagger", 2) == 200 + 100
    assert sell(cast, "dagger") == 100


def test_a_return_brings_what_was_paid_not_todays_price(cast):
    buy(cast, "dagger")
    house_rule(cast, "weapons", "dagger", price=9000)
    assert sell(cast, "dagger") == 200


def test_a_gift_was_never_paid_for_and_sells_at_the_campaigns_rate(cast):
    cast.set_options(sale_percent=20)
    shop.buy_item(cast.gm, cast.character, "armour", "chainmail", gift=True)
    assert cast.fresh().copper == 10_000
    assert sell(cast, "chainmail") == 3000


def test_only_the_gm_gives_for_free_enchants_and_names_a_price(cast):
    buy(cast, "dagger")
    who, dagger = (cast.owner, cast.character), item_id(cast, "dagger")
    for attempt in (
        lambda: buy(cast, "full_plate", gift=True),
        lambda: carrying.add_item(*who, {"table": "armour", "key": "full_plate"}),
        lambda: carrying.add_item(*who, {"name": "Ring", "bonuses": {"defence": 9}}),
        lambda: carrying.alter_item(*who, dagger, {"enchantment": 9}),
        lambda: shop.sell_item(*who, dagger, agreed=99_900),
    ):
        with pytest.raises(PermissionDenied):
            attempt()


def test_a_find_without_a_list_price_is_sold_by_the_gm(cast):
    carrying.add_item(cast.owner, cast.character, {"name": "Guldring"}, 2)
    assert "no list price" in refusal(sell, cast, "Guldring").en
    assert sell(cast, "Guldring", 2, by=cast.gm, agreed=4000) == 4000


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": ""}, "a name"),
        ({"name": "Ring", "enchantment": 1}, "bonus instead"),
        ({"name": "Ring", "bonuses": {"luck": 1}}, "no number “luck”"),
        ({"name": "Svärd", "table": "weapons"}, "not to be had"),
    ],
)
def test_a_thing_that_makes_no_sense_is_refused(cast, fields, cause):
    assert cause in refusal(carrying.add_item, cast.gm, cast.character, fields).en


def test_an_amulet_raises_life_only_while_it_is_worn(cast):
    carrying.add_item(cast.gm, cast.character, {"name": "Amulett", "bonuses": {"life": 3}})
    assert cast.fresh().vitals.maximum_life == 7
    carrying.equip(cast.owner, cast.character, item_id(cast, "Amulett"))
    assert (cast.fresh().vitals.life, cast.fresh().vitals.maximum_life) == (10, 10)
    carrying.give_item(cast.owner, cast.character, item_id(cast, "Amulett"), friend_of(cast).pk)
    assert cast.fresh().vitals.maximum_life == 7


def test_one_of_a_stack_can_be_enchanted_and_keeps_that_when_its_owner_names_it(cast):
    buy(cast, "dagger", 3)
    carrying.alter_item(
        cast.gm, cast.character, item_id(cast, "dagger"), {"name": "Kniv", "enchantment": 2}, 1
    )
    carrying.equip(cast.owner, cast.character, item_id(cast, "Kniv"))
    carrying.alter_item(cast.owner, cast.character, item_id(cast, "Kniv"), {"name": "Sticka"})
    assert (carried(cast), equipped(cast)) == ({"dagger": 2, "Sticka": 1}, {"Sticka"})
    attack = cast.fresh().sheet.attacks[0]
    assert (attack.bonus.label.sv, attack.bonus.total, str(attack.damage)) == (
        "Sticka +2, närstrid",
        4,
        "1t4+4",
    )


def test_a_given_thing_arrives_with_its_powers_but_is_not_put_on(cast):
    fields = {"table": "armour", "key": "leather", "name": "Ormskinn", "note": "Kallt", "enchantment": 1}
    carrying.add_item(cast.gm, cast.character, fields)
    carrying.equip(cast.owner, cast.character, item_id(cast, "Ormskinn"))
    friend = friend_of(cast)
    entry = carrying.give_item(cast.owner, cast.character, item_id(cast, "Ormskinn"), friend.pk)
    (received,) = cast.fresh(friend).carried
    assert (carried(cast), received.likeness, received.equipped) == ({}, Item(**fields).likeness, False)
    undo(cast, entry)
    assert (equipped(cast), carried(cast, friend)) == ({"Ormskinn"}, {})


def test_an_unapproved_character_gives_nothing_away(cast):
    mule = creation.create_character(cast.owner, "Åke", BJORNULF)
    shop.buy_item(cast.owner, mule, "weapons", "staff")
    assert (
        "approved" in refusal(carrying.give_item, cast.owner, mule, mule.items.get().pk, cast.character.pk).en
    )


def test_another_characters_things_cannot_be_reached(cast):
    friend = friend_of(cast)
    shop.buy_item(cast.other, friend, "weapons", "staff")
    with pytest.raises(Http404):
        carrying.drop_item(cast.owner, cast.character, friend.items.get().pk)


def test_nobody_parts_with_more_than_they_have(cast):
    buy(cast, "torch", 2)
    assert (
        "2 left, not 3"
        in refusal(carrying.drop_item, cast.owner, cast.character, item_id(cast, "torch"), 3).en
    )


def test_undoing_new_armour_puts_the_old_back_on(cast):
    buy(cast, "padded")
    undo(cast, buy(cast, "leather"), by=cast.owner)
    assert (carried(cast), equipped(cast), cast.fresh().copper) == ({"padded": 1}, {"padded"}, 9500)


def test_an_undone_sale_does_not_put_two_armours_on(cast):
    buy(cast, "padded")
    sale = shop.sell_item(cast.owner, cast.character, item_id(cast, "padded"))
    buy(cast, "leather")
    undo(cast, sale)
    assert (carried(cast), equipped(cast)) == ({"padded": 1, "leather": 1}, {"leather"})


def test_a_purchase_cannot_be_undone_once_the_thing_is_given_away(cast):
    entry = buy(cast, "longsword")
    carrying.give_item(cast.owner, cast.character, item_id(cast, "longsword"), friend_of(cast).pk)
    assert "no longer has Longsword" in refusal(undo, cast, entry, by=cast.owner).en
    assert cast.fresh().copper == 8500


def test_there_is_a_limit_to_the_kinds_of_things_carried(cast, monkeypatch):
    monkeypatch.setattr(stacks, "MAX_STACKS", 1)
    buy(cast, "torch")
    buy(cast, "torch")
    assert "at most 1 kinds" in refusal(buy, cast, "rope").en


def test_no_order_of_trades_and_reversals_makes_or_loses_anything(cast):
    """Before play all goes back in full, so coins and the prices of things always sum to the same."""
    chance, prices = Random(1), {"padded": 500, "leather": 1000, "dagger": 200, "shortspear": 100}
    party, start = [cast.character, friend_of(cast)], LogEntry.objects.unfiltered().first().pk
    cast.set_options(sale_percent=100)
    done = set()
    for _ in range(90):
        one, other = chance.sample(party, 2)
        key, count = chance.choice(list(prices)), chance.randint(1, 2)
        things = [item.pk for item in one.items.all()]
        entries = [entry.pk for entry in one.history.unfiltered().filter(pk__gt=start)]
        table = "armour" if prices[key] >= 500 else "weapons"
        steps = [(shop.buy_item, table, key, count), (purse.give_coins, other.pk, 1500)]
        if things:
            thing = chance.choice(things)
            steps += [
                (shop.sell_item, thing, count),
                (carrying.give_item, thing, other.pk),
                (carrying.equip, thing),
            ]
            steps += [(undo_entry, chance.choice(entries))] * 2
        action, *arguments = chance.choice(steps)
        with suppress(Refused):
            action(cast.gm, one, *arguments)
            done.add(action)
        items = list(Item.objects.all())
        coins = sum(line.amount for each in party for line in each.ledger.filter(currency="copper"))
        assert coins + sum(prices[item.key] * item.quantity for item in items) == 10_000
        in_use = [(item.creature_id, item.table) for item in items if item.equipped]
        assert len(in_use) == len(set(in_use))
        assert all(item.quantity for item in items if item.equipped)
    assert len(done) == 6

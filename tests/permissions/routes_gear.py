from characters.creation import actions as creation
from characters.gear import purse, shop
from tests.cast import BJORNULF
from tests.permissions.walk import EDITORS, GM, PLAYERS, Route, character


def with_gold(cast):
    purse.set_purse(cast.gm, cast.character, 10_000)
    return character(cast)


def with_dagger(cast):
    shop.buy_item(cast.gm, cast.character, "weapons", "dagger", gift=True)
    return [cast.character.pk, cast.character.items.get().pk]


def coins_for_a_friend(cast):
    return {"amount": "1 gp", "recipient": creation.create_character(cast.other, "Björnulf", BJORNULF).pk}


ROUTES = [
    Route("characters:gear", PLAYERS, character),
    Route("characters:shop", EDITORS, character),
    Route("characters:change_purse", GM, character, post={"amount": "5", "how": "add"}),
    Route("characters:roll_gold", EDITORS, character, post={}),
    Route("characters:pay", EDITORS, with_gold, post={"amount": "5 sp"}),
    Route("characters:give_coins", EDITORS, with_gold, post=coins_for_a_friend),
    Route("characters:buy_item", EDITORS, with_gold, post={"table": "items", "key": "rope", "quantity": 1}),
    Route("characters:buy_kit", EDITORS, with_gold, post={}),
    Route("characters:add_item", EDITORS, character),
    Route("characters:add_item", EDITORS, character, post={"name": "Rostig nyckel", "quantity": 1}),
    Route("characters:alter_item", EDITORS, with_dagger),
    Route("characters:alter_item", EDITORS, with_dagger, post={"name": "Sticka"}),
    Route("characters:equip", EDITORS, with_dagger, post={"equipped": "false"}),
    Route("characters:part_with", EDITORS, with_dagger, post={"how": "sell", "quantity": 1}),
]

"""Short ways to outfit the cast's character."""

from characters.creation import actions as creation
from characters.gear import purse, shop
from characters.undo.reversals import undo_entry
from tests.cast import BJORNULF
from tests.rules.builds import gear


def fill_purse(cast, gold, character=None):
    return purse.set_purse(cast.gm, character or cast.character, gold * 100)


def buy(cast, key, quantity=1, **options):
    return shop.buy_item(cast.owner, cast.character, gear(key).table, key, quantity, **options)


def item_id(cast, key_or_name):
    return next(item.pk for item in cast.fresh().carried if str(item) == key_or_name)


def carried(cast, character=None):
    return {str(item): item.quantity for item in cast.fresh(character).carried}


def equipped(cast, character=None):
    return {str(item) for item in cast.fresh(character).carried if item.equipped}


def friend_of(cast):
    return creation.create_character(cast.other, "Björnulf", BJORNULF)


def undo(cast, entry, by=None):
    return undo_entry(by or cast.gm, cast.character, entry.pk)

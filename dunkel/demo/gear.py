"""Everyone is outfitted, and the first adventure has left some finds."""

from characters.gear import carrying, purse, shop
from dunkel.demo.table import Table, player_of


def add(table: Table) -> None:
    for character, faces in zip(table.party, ([6, 5, 3], [2, 3, 4], [1, 2, 3], [4, 4, 3]), strict=True):
        purse.roll_starting_gold(player_of(character), character, faces)
        shop.buy_kit(player_of(character), character)
    sword = {"table": "weapons", "key": "longsword", "name": "Ormbane", "enchantment": 1}
    carrying.add_item(table.gm, table.warrior, {**sword, "note": "Låg i gravhögen. Klingan är alltid kall."})
    carrying.equip(player_of(table.warrior), table.warrior, table.warrior.items.get(name="Ormbane").pk)
    carrying.add_item(table.gm, table.mage, {"name": "Bärnstensamulett", "bonuses": {"save.will": 1}})
    carrying.equip(player_of(table.mage), table.mage, table.mage.items.get(name="Bärnstensamulett").pk)
    key = {"name": "Rostig nyckel", "note": "Hängde om vättens hals. Vart går den?"}
    carrying.add_item(player_of(table.scout), table.scout, key)
    purse.adjust_purse(table.gm, table.scout, 2400, "Trollets guldring, såld i Mörkdalen")
    purse.give_coins(player_of(table.scout), table.scout, table.priest.pk, 600, "Till fattigbössan")
    purse.pay(player_of(table.priest), table.priest, 45, "Husrum och gröt åt alla")

from characters.magic import prayers, spells
from dunkel.demo.table import Table, player_of
from sessions.play.casting import cast_effect


def add(table: Table) -> None:
    mage, priest = table.mage, table.priest
    spells.choose_starting_spells(player_of(mage), mage, ["sleep", "shield", "magic_missile", "light"])
    spells.provide_spell(table.gm, mage, "hold_door", "Ur tornväktarens svartkonstbok")
    spells.provide_spell(table.gm, mage, "web", "Ur tornväktarens svartkonstbok")
    cast_effect(player_of(mage), mage.uid, "light")
    prayers.pray(player_of(priest), priest, "Att fåren ska höra min röst och hitta hem")

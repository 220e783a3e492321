"""A small adventure, and short ways to reach its parts."""

from adventures.actions import loot
from adventures.models import Hoard, Place, Trap
from characters.gear import carrying, things
from characters.models import Item
from exchange.adventure_file.reading import import_markdown
from rules.gear.things import Thing
from rules.text import Text
from sessions.stash.actions import stash_of

TEXT = """# Korptornet

Vättarna har stulit kyrkklockan.

## Porten
> En port av svart ek.

Låset är rostigt: Leta SG 20. I gräset ligger 2t6 sp. Vidare till [[Källaren]].

Fälla: En fallgrop. Leta SG 15, ett fall på 6 m

## Vakthallen
> Fyra pelare bär upp ett sotigt valv.

Vid larm: [[Bakhållet]].

Drabbning (Bakhållet): 2 vättar

## Källaren
> Det droppar.

Skatt (Kistan): 1t6 gp, Dolk +1, 2 x Fackla
"""


class Tower:
    def __init__(self, gm, text=TEXT):
        self.adventure = import_markdown(gm, text)
        self.gate, self.hall, self.cellar = Place.objects.filter(adventure=self.adventure)
        self.pit = Trap.objects.filter(place=self.gate).first()
        self.ambush = self.hall.encounters.first()
        self.chest = Hoard.objects.filter(place=self.cellar).first()

    @property
    def current(self):
        self.adventure.refresh_from_db()
        return self.adventure.current

    @property
    def visited(self):
        return [str(each) for each in self.adventure.places.filter(visited=True)]


def thing(name, looks, **fields):
    words = {key: Text.same(fields.pop(key)) for key in ("description", "note", "curse") if key in fields}
    return Thing(name=Text.same(name), looks=Text.same(looks), **words, **fields)


def give(gm, hero, what, *, in_hand=False):
    """One of the game's things by its key, or a new one. Gives the item."""
    ref = what if isinstance(what, str) else str(things.create_thing(gm, what).uid)
    things.give_thing(gm, ref, hero.pk)
    item = Item.objects.filter(creature=hero).latest("pk")
    if in_hand:
        carrying.equip(gm, hero, item.pk, True)
    return item


def shown_loot(gm, text="Dolk"):
    card = loot.make_loot(gm, text)
    loot.show_loot(gm, card.pk)
    return card


def line_of(card):
    return card.lines.filter(item__isnull=False).last()


def held_by(creature):
    items = Item.objects.filter(creature=creature.pk, quantity__gt=0)
    return {each.label(creature.campaign.book).en: each.quantity for each in items}


def stashed(campaign):
    return held_by(stash_of(campaign))

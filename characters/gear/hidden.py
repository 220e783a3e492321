"""What unidentified things do. No sheet holds it: it is asked for when a die is rolled."""

from dataclasses import replace

from characters.models import Creature, Item, MagicThing
from rules.character.sheet import Sheet
from rules.gear import things


def _veiled(creature: Creature) -> dict[Item, things.Thing]:
    items = [each for each in creature.carried if each.thing_id]
    rows = MagicThing.objects.filter(identified=False).in_bulk([each.thing_id for each in items])
    return {each: rows[each.thing_id].thing for each in items if each.thing_id in rows}


def true_sheet(creature: Creature) -> Sheet:
    """For the GM's eyes alone."""
    if not (veiled := _veiled(creature)):
        return creature.sheet
    gear = (
        things.as_it_is(each.as_rule(), veiled[each]) if each in veiled else each.as_rule()
        for each in creature.carried
    )
    return creature.sheet.of(replace(creature.sheet.build, gear=tuple(gear)))


def hidden_in(creature: Creature, key: str) -> int:
    return things.hidden_part(creature.sheet, true_sheet(creature), key)


def is_secretly_enchanted(creature: Creature, item: Item) -> bool:
    return bool(item.thing_id and (thing := _veiled(creature).get(item)) and thing.enchantment > 0)

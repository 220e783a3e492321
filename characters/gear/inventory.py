"""What a character carries, arranged for its page."""

from dataclasses import dataclass, replace

from characters.gear.shop import offer_for
from characters.gear.stacks import returnable
from characters.models import Character, Item, MagicThing
from rules.gear import money, shopping
from rules.tables.entries import Goods
from rules.text import Text


@dataclass(frozen=True)
class Belonging:
    item: Item
    name: Text
    goods: Goods | None
    summary: Text
    warning: Text | None
    returnable: int
    """How many can go back for what was paid."""
    price: Text | None
    """What the next piece would fetch."""
    charges: int | None = None
    truth: MagicThing | None = None
    """For a GM."""


def inventory(character: Character, *, for_gm: bool = False) -> dict[str, list[Belonging]]:
    """By the keys of `shopping.SHELVES`, in alphabetical order."""
    lots = returnable(character)
    shelves: dict[str, list[Belonging]] = {table: [] for table in shopping.SHELVES}
    book = character.campaign.book
    things = MagicThing.objects.in_bulk([each.thing_id for each in character.carried if each.thing_id])
    # Not with the equipped first: a row must stay under the finger that puts it on.
    for item in sorted(character.carried, key=lambda item: shopping.alphabetical(item.label(book))):
        thing = things.get(item.thing_id)
        known = thing if thing and thing.identified else None
        belonging = _belonging(character, item, lots.get(item.pk, []), known)
        shelves[item.table].append(replace(belonging, truth=thing) if for_gm else belonging)
    return {table: found for table, found in shelves.items() if found}


def _belonging(
    character: Character, item: Item, lots: list[money.Lot], known: MagicThing | None
) -> Belonging:
    sheet, book = character.sheet, character.campaign.book
    goods, price, warning = item.goods(book), None, None
    summary = [shopping.powers(item.as_rule(), book)]
    if goods:
        summary = [*([goods.name] if item.name else []), shopping.figures(goods), *summary]
        warning = shopping.warning(sheet, goods)
    if offer := offer_for(item, known, character.campaign):
        price = money.written(money.proceeds(1, lots, *offer))
    if item.equipped and item.table == "shields":
        warning = warning or sheet.idle_shield
    count = min(item.quantity, sum(lot.quantity for lot in lots))
    return Belonging(
        item,
        item.label(book),
        goods,
        Text.join(filter(None, summary), " · "),
        warning,
        count,
        price,
        known.charges_left if known and known.thing.charges else None,
    )

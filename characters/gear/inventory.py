"""What a character carries, arranged for its page."""

from dataclasses import dataclass

from characters.gear.stacks import returnable
from characters.models import Character, Item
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


def inventory(character: Character) -> dict[str, list[Belonging]]:
    """By the keys of `shopping.SHELVES`, in alphabetical order."""
    lots = returnable(character)
    shelves: dict[str, list[Belonging]] = {table: [] for table in shopping.SHELVES}
    book = character.campaign.book
    # Not with the equipped first: a row must stay under the finger that puts it on.
    for item in sorted(character.carried, key=lambda item: shopping.alphabetical(item.label(book))):
        shelves[item.table].append(_belonging(character, item, lots.get(item.pk, [])))
    return {table: found for table, found in shelves.items() if found}


def _belonging(character: Character, item: Item, lots: list[money.Lot]) -> Belonging:
    sheet, book = character.sheet, character.campaign.book
    goods, price, warning = item.goods(book), None, None
    summary = [shopping.powers(item.as_rule(), book)]
    if goods:
        summary = [*([goods.name] if item.name else []), shopping.figures(goods), *summary]
        price = money.written(money.proceeds(1, lots, goods.price, character.campaign.options.sale_percent))
        warning = shopping.warning(sheet, goods)
    if item.equipped and item.table == "shields":
        warning = warning or sheet.idle_shield
    count = min(item.quantity, sum(lot.quantity for lot in lots))
    return Belonging(
        item, item.label(book), goods, Text.join(filter(None, summary), " · "), warning, count, price
    )

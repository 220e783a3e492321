"""Buying and selling."""

from campaign.change import FormToken, change
from campaign.models import LogEntry, Member, Undo
from characters.access import Right, load
from characters.actions import ledger, stacks
from characters.actions.history import record
from characters.models import Character, Currency, Item
from rules import kits, money, shopping
from rules.text import Refused, Text


def buy_item(
    actor: Member,
    character: Character,
    table: str,
    key: str,
    quantity: int = 1,
    token: FormToken = None,
    *,
    gift: bool = False,
    quoted: int | None = None,
) -> LogEntry:
    """Armour and shields are put on, and a weapon goes into an empty hand. Only the GM makes it a `gift`.

    `quoted` is the price that the buyer saw.
    """
    with change(actor, token) as deed:
        character = load(deed, character, Right.OVERRULE if gift else Right.EDIT)
        goods = shopping.for_sale(deed.campaign.book, table, key)
        stacks.check_quantity(quantity)
        price, text = 0, Text("Was given {what}", "Fick {what}")
        if not gift:
            price, text = (
                goods.price * quantity,
                Text("Bought {what} for {price}", "Köpte {what} för {price}"),
            )
            _check_quote(quoted, goods.price)
            money.check_affordable(price, character.copper)
        text = text.format(what=shopping.counted(goods.name, quantity), price=money.written(price))
        entry = record(deed, character, "gear", text, undo=Undo.GM if gift else Undo.AUTHOR)
        ledger.post(character, entry, Currency.COPPER, -price)
        item = stacks.add(
            character, entry, Item(table=table, key=key), quantity, paid=None if gift else goods.price
        )
        if item.can_be_equipped and not (table == "weapons" and character.build.equipped(table)):
            stacks.set_equipped(item, entry, True)
        return entry


def buy_kit(
    actor: Member, character: Character, token: FormToken = None, *, quoted: int | None = None
) -> LogEntry:
    with change(actor, token) as deed:
        character = load(deed, character)
        book = deed.campaign.book
        outfit = kits.outfit(character.build, character.copper, book)
        if not outfit.pieces:
            raise Refused(
                Text("The purse buys nothing more of the kit.", "Börsen räcker inte till mer av packningen.")
            )
        _check_quote(quoted, outfit.price)
        text = Text("Bought a kit for {price}: {what}", "Köpte en packning för {price}: {what}").format(
            price=money.written(outfit.price), what=outfit.contents(book)
        )
        entry = record(deed, character, "kit", text, undo=Undo.AUTHOR)
        ledger.post(character, entry, Currency.COPPER, -outfit.price)
        for gear, quantity, price in outfit.pieces:
            item = stacks.add(character, entry, Item(table=gear.table, key=gear.key), quantity, paid=price)
            stacks.set_equipped(item, entry, gear.equipped)
        return entry


def _check_quote(quoted: int | None, price: int) -> None:
    if quoted is not None and quoted != price:
        reason = Text(
            "The price is now {price}. Reload the page and look again.",
            "Priset är nu {price}. Ladda om sidan och titta igen.",
        )
        raise Refused(reason.format(price=money.written(price)))


def sell_item(
    actor: Member,
    character: Character,
    item_id: int,
    quantity: int = 1,
    token: FormToken = None,
    *,
    agreed: int | None = None,
) -> LogEntry:
    """What has not been taken into play goes back for what was paid. The GM may name an `agreed` sum."""
    with change(actor, token) as deed:
        character = load(deed, character, Right.EDIT if agreed is None else Right.OVERRULE)
        item, book = stacks.held(character, item_id, quantity), deed.campaign.book
        text, copper = Text("Sold {what} for {price}", "Sålde {what} för {price}"), agreed
        if copper is None:
            if not (goods := item.goods(book)):
                raise Refused(
                    Text(
                        "It has no list price: the GM must name one.", "Det saknar pris: SL måste sätta ett."
                    )
                )
            lots = stacks.returnable(character).get(item.pk, [])
            copper = money.proceeds(quantity, lots, goods.price, deed.campaign.options.sale_percent)
            if quantity <= sum(lot.quantity for lot in lots):
                text = Text("Returned {what} for {price}", "Lämnade tillbaka {what} för {price}")
        text = text.format(what=shopping.counted(item.label(book), quantity), price=money.written(copper))
        entry = record(deed, character, "gear", text, undo=Undo.AUTHOR)
        stacks.remove(item, entry, quantity)
        ledger.post(character, entry, Currency.COPPER, copper)
        return entry

"""Buying and selling."""

from campaign.change import FormToken, change
from campaign.models import Campaign, LogEntry, LogKind, Member, Undo
from characters.access import Right, load
from characters.advancement import ledger
from characters.gear import stacks
from characters.models import Character, Currency, Item, MagicThing
from characters.models.gear import ItemChange
from characters.vitals.history import WAS_GIVEN, last_played, record
from rules.gear import kits, money, shopping
from rules.gear.things import enchanted_price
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
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE if gift else Right.EDIT)
        goods = shopping.for_sale(changing.campaign.book, table, key)
        stacks.check_quantity(quantity)
        price, text = 0, WAS_GIVEN
        if not gift:
            price, text = (
                goods.price * quantity,
                Text("{name} bought {what} for {price}", "{name} köpte {what} för {price}"),
            )
            _check_quote(quoted, goods.price)
            money.check_affordable(price, character.copper)
        text = text.format(
            name=character.name, what=shopping.counted(goods.name, quantity), price=money.written(price)
        )
        entry = record(changing, character, LogKind.GEAR, text, undo=Undo.GM if gift else Undo.AUTHOR)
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
    with change(actor, token) as changing:
        character = load(changing, character)
        book = changing.campaign.book
        outfit = kits.outfit(character.build, character.copper, book)
        if not outfit.pieces:
            raise Refused(
                Text("The purse buys nothing more of the kit.", "Börsen räcker inte till mer av packningen.")
            )
        _check_quote(quoted, outfit.price)
        text = Text("{name} bought a kit for {price}: {what}", "{name} köpte en packning för {price}: {what}")
        text = text.format(name=character.name, price=money.written(outfit.price), what=outfit.contents(book))
        entry = record(changing, character, LogKind.KIT, text, undo=Undo.AUTHOR)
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


def offer_for(item: Item, known: MagicThing | None, campaign: Campaign) -> tuple[int, int] | None:
    """Its price, and the percent of that which it fetches. `known` is what it has been found to be."""
    percent, goods = campaign.options.sale_percent, item.goods(campaign.book)
    if known and known.thing.worth:
        return known.thing.worth, percent if known.thing.magic else 100
    return (enchanted_price(item.table, goods.price, item.enchantment), percent) if goods else None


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
    with change(actor, token) as changing:
        character = load(changing, character, Right.EDIT if agreed is None else Right.OVERRULE)
        item, book = stacks.held(character, item_id, quantity), changing.campaign.book
        lots = stacks.returnable(character).get(item.pk, [])
        unused = sum(lot.quantity for lot in lots)
        text, copper = Text("{name} sold {what} for {price}", "{name} sålde {what} för {price}"), agreed
        if copper is None:
            is_open = item.thing and (item.thing.identified or (changing.actor.is_gm and not item.key))
            if not (offer := offer_for(item, item.thing if is_open else None, changing.campaign)):
                raise Refused(
                    Text(
                        "It has no list price: the GM must name one.", "Det saknar pris: SL måste sätta ett."
                    )
                )
            copper = money.proceeds(quantity, lots, *offer)
            if quantity <= unused:
                text = Text(
                    "{name} returned {what} for {price}", "{name} lämnade tillbaka {what} för {price}"
                )
        text = text.format(
            name=character.name,
            what=shopping.counted(item.label(book), quantity),
            price=money.written(copper),
        )
        entry = record(changing, character, LogKind.GEAR, text, undo=Undo.AUTHOR)
        put_on = _put_on_as_new(character, item, quantity) if 0 < unused <= quantity else None
        stacks.remove(item, entry, quantity)
        if put_on and (former := put_on.displaced()):
            stacks.set_equipped(former, entry, True)
        ledger.post(character, entry, Currency.COPPER, copper)
        return entry


def _put_on_as_new(character: Character, item: Item, returned: int) -> ItemChange | None:
    """How it came to be worn, if the pieces that go back are why it is."""
    put_on = item.last_put_on() if item.equipped else None
    if not put_on or put_on.entry_id < last_played(character):
        return None
    came_with_it = item.changes.filter(entry=put_on.entry_id, paid__isnull=False).exists()
    return put_on if came_with_it or returned == item.quantity else None

"""The party's purse and stash."""

from collections.abc import Sequence

from campaign.change import CampaignChange, FormToken, change
from campaign.models import Campaign, LogEntry, LogKind, Member, Undo
from characters.access import load
from characters.advancement import ledger
from characters.gear import stacks
from characters.gear.library import Library
from characters.gear.purse import at_least_a_copper
from characters.models import Character, Creature, Currency
from characters.vitals.history import on_occasion, record
from rules.gear import loot, money, shopping
from rules.text import NO_TEXT, Refused, Text
from sessions.models import Stash

_PUT = Text("{name} left {what} with the party", "{name} lämnade {what} till sällskapet")
_TOOK = Text("{name} took {what} from the party", "{name} tog {what} från sällskapet")


def stash_of(campaign: Campaign) -> Stash:
    """Unsaved until something has been put there."""
    stash = Stash.objects.filter(campaign=campaign).first()
    return stash or Stash(campaign=campaign, is_stash=True, attributes={})


def share_coins(
    changing: CampaignChange,
    sharers: Sequence[Character],
    copper: int,
    occasion: Text = NO_TEXT,
    *,
    at_table: bool = False,
) -> LogEntry:
    stash = open_stash(changing)
    whole = Text("Loot of {sum}", "Byte på {sum}").format(sum=money.written(copper))
    text = Text.join([whole, shares_told(sharers, copper)], ": ")
    entry = record(
        changing,
        [*sharers, stash],
        LogKind.LOOT,
        on_occasion(text, occasion),
        undo=Undo.GM,
        at_table=at_table,
        same_sheet=True,
    )
    pay_shares(entry, sharers, stash, copper)
    return entry


def shares_told(sharers: Sequence[Character], copper: int) -> Text:
    each, remainder = loot.split(copper, len(sharers))
    shares = [
        Text("{each} each to {names}", "{each} var till {names}") if each else None,
        Text("{remainder} to the party purse", "{remainder} till gruppkassan") if remainder else None,
    ]
    return Text.join(filter(None, shares), ". ").format(
        each=money.written(each),
        names=Text.listed(Text.same(character.name) for character in sharers),
        remainder=money.written(remainder),
    )


def pay_shares(entry: LogEntry, sharers: Sequence[Character], stash: Stash, copper: int) -> None:
    each, remainder = loot.split(copper, len(sharers))
    for character in sharers:
        ledger.post(character, entry, Currency.COPPER, each)
    ledger.post(stash, entry, Currency.COPPER, remainder)


def store_finds(changing: CampaignChange, finds: Sequence[loot.Find], occasion: Text = NO_TEXT) -> LogEntry:
    stash, book, library = open_stash(changing), changing.campaign.book, Library(changing.campaign)
    things = [item for find in finds for item in library.items_of(changing, find)]
    listed = Text.join(shopping.counted(thing.label(book), thing.quantity) for thing in things)
    text = Text("Into the stash: {things}", "Till förrådet: {things}").format(things=listed)
    entry = record(changing, stash, LogKind.LOOT, on_occasion(text, occasion), undo=Undo.GM, same_sheet=True)
    for thing in things:
        stacks.add(stash, entry, thing, thing.quantity)
    return entry


def move_coins(
    actor: Member, character: Character, copper: int, token: FormToken = None, *, take: bool
) -> LogEntry:
    with change(actor, token) as changing:
        character, stash = approved(changing, character), open_stash(changing)
        amount = at_least_a_copper(copper)
        if take and copper > stash.purse:
            reason = Text("The party purse holds only {amount}.", "Det finns bara {amount} i gruppkassan.")
            raise Refused(reason.format(amount=money.written(stash.purse)))
        entry = _log(changing, character, stash, amount, take)
        giver, taker = _sides(character, stash, take)
        ledger.post(giver, entry, Currency.COPPER, -copper)
        ledger.post(taker, entry, Currency.COPPER, copper)
        return entry


def move_item(
    actor: Member,
    character: Character,
    item_id: int,
    quantity: int = 1,
    token: FormToken = None,
    *,
    take: bool,
) -> LogEntry:
    with change(actor, token) as changing:
        character, stash = approved(changing, character), open_stash(changing)
        giver, taker = _sides(character, stash, take)
        item = stacks.held(giver, item_id, quantity)
        entry = _log(
            changing, character, stash, shopping.counted(item.label(changing.campaign.book), quantity), take
        )
        stacks.remove(item, entry, quantity)
        stacks.add(taker, entry, item, quantity)
        return entry


def open_stash(changing: CampaignChange) -> Stash:
    stash = stash_of(changing.campaign)
    if not stash.pk:
        stash.save()
    return stash


def approved(changing: CampaignChange, character: Character) -> Character:
    character = load(changing, character)
    if not character.approved:
        reason = Text(
            "{name} can use the stash once the GM has approved the character.",
            "{name} kan använda förrådet när SL har godkänt figuren.",
        )
        raise Refused(reason.format(name=character.name))
    return character


def _sides(character: Character, stash: Stash, take: bool) -> tuple[Creature, Creature]:
    return (stash, character) if take else (character, stash)


def _log(changing: CampaignChange, character: Character, stash: Stash, what: Text, take: bool) -> LogEntry:
    text = (_TOOK if take else _PUT).format(name=character.name, what=what)
    return record(changing, [character, stash], LogKind.STASH, text, undo=Undo.GM)

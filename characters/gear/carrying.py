"""What a character does with the things that it carries."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.access import Right, load
from characters.gear import stacks
from characters.gear.purse import GAVE, recipient_for
from characters.models import Character, Item
from characters.vitals.history import record
from rules.gear import shopping
from rules.tables.book import Rulebook
from rules.text import Refused, Text

_PLAYERS_OWN_FIELDS = {"name", "note"}
_RECEIVED = Text("{name} received {what}", "{name} fick {what}")
_ADDED = Text("{name} wrote down {what}", "{name} skrev upp {what}")
_STRUCK_OFF = Text("{name} struck off {what}", "{name} strök {what}")
_CURSED = Text("{name} now bears {what}. {curse}", "{name} bär nu {what}. {curse}")
_EQUIPPED = {
    ("weapons", True): Text("{name} took {what} in hand", "{name} tog fram {what}"),
    ("weapons", False): Text("{name} put away {what}", "{name} lade undan {what}"),
}


class Recount(NamedTuple):
    seen: int
    new: int


def equip(
    actor: Member, character: Character, item_id: int, equipped: bool = True, token: FormToken = None
) -> LogEntry | None:
    """Gives None if it already was so."""
    with change(actor, token) as changing:
        character = load(changing, character)
        item = stacks.held(character, item_id)
        if item.equipped == equipped:
            return None
        if equipped and not item.can_be_tried_on:
            raise Refused(
                Text("That changes nothing by being worn.", "Det ändrar inget att bära det på sig.")
            )
        worn = (
            Text("{name} put on {what}", "{name} tog på sig {what}")
            if equipped
            else Text("{name} took off {what}", "{name} tog av sig {what}")
        )
        text = _EQUIPPED.get((item.table, equipped), worn)
        text = text.format(name=character.name, what=item.label(changing.campaign.book))
        entry = record(changing, character, LogKind.EQUIPPED, text, undo=Undo.GM)
        stacks.set_equipped(item, entry, equipped)
        if equipped and item.thing and (thing := item.thing.thing).curse:
            told = _CURSED.format(name=character.name, what=thing.name, curse=thing.curse)
            changing.log(LogKind.EQUIPPED, told, secret=True, at_table=True)
        return entry


def drop_item(
    actor: Member, character: Character, item_id: int, quantity: int = 1, token: FormToken = None
) -> LogEntry:
    """Used up, lost, left behind, or taken by the GM."""
    with change(actor, token) as changing:
        character = load(changing, character)
        item = stacks.held(character, item_id, quantity)
        what = shopping.counted(item.label(changing.campaign.book), quantity)
        text = _STRUCK_OFF.format(name=character.name, what=what)
        entry = record(changing, character, LogKind.GEAR, text, undo=Undo.AUTHOR)
        stacks.remove(item, entry, quantity)
        return entry


def give_item(
    actor: Member,
    character: Character,
    item_id: int,
    recipient_id: int,
    quantity: int = 1,
    token: FormToken = None,
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character)
        recipient = recipient_for(changing, character, recipient_id)
        item = stacks.held(character, item_id, quantity)
        what = shopping.counted(item.label(changing.campaign.book), quantity)
        text = GAVE.format(giver=character.name, what=what, recipient=recipient.name)
        entry = record(changing, [character, recipient], LogKind.GEAR_GIVEN, text, undo=Undo.GM)
        stacks.move(item, entry, quantity, recipient, item)
        return entry


def add_item(
    actor: Member, character: Character, fields: Mapping[str, Any], quantity: int = 1, token: FormToken = None
) -> LogEntry:
    """`fields` are those of `Item.likeness`. A player may write down a find, but only by name and note."""
    with change(actor, token) as changing:
        character = load(changing, character, _right_to_set(fields))
        like, book = Item(**{"table": "items", **fields}), changing.campaign.book
        if like.key or like.table != "items":
            shopping.for_sale(book, like.table, like.key)
        shopping.check_makes_sense(like.as_rule(), book)
        what = shopping.counted(_described(like, book), quantity)
        is_given = changing.actor.is_gm and character.player not in (None, changing.actor)
        text = (_RECEIVED if is_given else _ADDED).format(name=character.name, what=what)
        is_told = is_given and changing.campaign.in_session and changing.campaign.options.open_sheets
        entry = record(changing, character, LogKind.GEAR, text, undo=Undo.AUTHOR, at_table=is_told)
        stacks.add(character, entry, like, quantity)
        return entry


def alter_item(
    actor: Member,
    character: Character,
    item_id: int,
    fields: Mapping[str, Any],
    quantity: int | None = None,
    token: FormToken = None,
    *,
    recount: Recount | None = None,
) -> LogEntry | None:
    """Name, note or enchant `quantity` of a stack, or all, after any `recount`. None if nothing differs."""
    with change(actor, token) as changing:
        character = load(changing, character, _right_to_set(fields))
        item, book = stacks.held(character, item_id), changing.campaign.book
        like = Item(**{**item.likeness, **fields})
        count = _recounted(changing, item, recount) if recount else item.quantity
        quantity = count if quantity is None else quantity
        stacks.check_enough(character, count, quantity)
        more, is_altered = count - item.quantity, like.likeness != item.likeness
        told = []
        if more:
            what = shopping.counted(item.label(book), abs(more))
            told.append((_ADDED if more > 0 else _STRUCK_OFF).format(name=character.name, what=what))
        if is_altered:
            shopping.check_makes_sense(like.as_rule(), book)
            told.append(_alteration(character, _described(item, book), _described(like, book), quantity))
        if not told:
            return None
        entry = record(changing, character, LogKind.GEAR, Text.join(told, ". "), undo=Undo.AUTHOR)
        if more > 0 and item.thing_id:
            plain = {"enchantment": 0, "bonuses": {}, "use": "", "thing_id": None}
            stacks.add(character, entry, Item(**like.likeness | plain), more)
            count = item.quantity
            quantity = min(quantity, count)
        elif more > 0:
            item = stacks.add(character, entry, item, more)
        elif more:
            stacks.remove(item, entry, -more)
        if is_altered:
            stays_on = item.equipped and quantity == count
            altered = stacks.move(item, entry, quantity, character, like)
            if stays_on and altered.can_be_tried_on:
                stacks.set_equipped(altered, entry, True)
        return entry


def _recounted(changing: CampaignChange, item: Item, recount: Recount) -> int:
    stacks.check_quantity(recount.new)
    if recount.seen != item.quantity:
        reason = Text(
            "The number has meanwhile become {now}. Reload the page and look again.",
            "Antalet har hunnit bli {now}. Ladda om sidan och titta igen.",
        )
        raise Refused(reason.format(now=item.quantity))
    if recount.new > item.quantity and (item.key or item.bonuses) and not changing.actor.is_gm:
        raise Refused(
            Text(
                "To get more of these, buy them in the shop or ask the GM.",
                "Vill du ha fler får du köpa dem i butiken eller fråga SL.",
            )
        )
    return recount.new


def _alteration(character: Character, old: Text, new: Text, quantity: int) -> Text:
    text = Text("{name} changed {old} to {new}", "{name} ändrade {old} till {new}")
    if old == new:
        text = Text("{name} changed the note on {old}", "{name} ändrade anteckningen om {old}")
    return text.format(name=character.name, old=shopping.counted(old, quantity), new=new)


def _right_to_set(fields: Mapping[str, Any]) -> Right:
    return Right.EDIT if fields.keys() <= _PLAYERS_OWN_FIELDS else Right.OVERRULE


def _described(item: Item, book: Rulebook) -> Text:
    gear = item.as_rule()
    powers = shopping.powers(gear, book)
    return (
        Text.same("{name} ({powers})").format(name=gear.label(book), powers=powers)
        if powers
        else gear.label(book)
    )

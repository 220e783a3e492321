"""What a character does with the things that it carries."""

from collections.abc import Mapping
from typing import Any

from campaign.change import FormToken, change
from campaign.models import LogEntry, Member, Undo
from characters.access import Right, load
from characters.actions import stacks
from characters.actions.history import record
from characters.actions.purse import GAVE, recipient_for
from characters.models import Character, Item
from rules import shopping
from rules.book import Rulebook
from rules.text import Refused, Text

_PLAYERS_OWN_FIELDS = {"name", "note"}
_EQUIPPED = {
    ("weapons", True): Text("Took {what} in hand", "Tog {what} i hand"),
    ("weapons", False): Text("Put away {what}", "Lade undan {what}"),
}


def equip(
    actor: Member, character: Character, item_id: int, equipped: bool = True, token: FormToken = None
) -> LogEntry | None:
    """Gives None if it already was so."""
    with change(actor, token) as deed:
        character = load(deed, character)
        item = stacks.held(character, item_id)
        if item.equipped == equipped:
            return None
        if equipped and not item.can_be_equipped:
            raise Refused(
                Text("That changes nothing by being worn.", "Det ändrar inget att bära det på sig.")
            )
        worn = (
            Text("Put on {what}", "Tog på sig {what}")
            if equipped
            else Text("Took off {what}", "Tog av sig {what}")
        )
        text = _EQUIPPED.get((item.table, equipped), worn).format(what=item.label(deed.campaign.book))
        entry = record(deed, character, "equipped", text, undo=Undo.GM)
        stacks.set_equipped(item, entry, equipped)
        return entry


def drop_item(
    actor: Member, character: Character, item_id: int, quantity: int = 1, token: FormToken = None
) -> LogEntry:
    """Used up, lost, left behind, or taken by the GM."""
    with change(actor, token) as deed:
        character = load(deed, character)
        item = stacks.held(character, item_id, quantity)
        what = shopping.counted(item.label(deed.campaign.book), quantity)
        text = Text("Struck off {what}", "Strök {what}").format(what=what)
        entry = record(deed, character, "gear", text, undo=Undo.AUTHOR)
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
    with change(actor, token) as deed:
        character = load(deed, character)
        recipient = recipient_for(deed, character, recipient_id)
        item = stacks.held(character, item_id, quantity)
        what = shopping.counted(item.label(deed.campaign.book), quantity)
        text = GAVE.format(giver=character.name, what=what, recipient=recipient.name)
        entry = record(deed, [character, recipient], "gear_given", text, undo=Undo.GM)
        stacks.remove(item, entry, quantity)
        stacks.add(recipient, entry, item, quantity)
        return entry


def add_item(
    actor: Member, character: Character, fields: Mapping[str, Any], quantity: int = 1, token: FormToken = None
) -> LogEntry:
    """`fields` are those of `Item.likeness`. A player may write down a find, but only by name and note."""
    with change(actor, token) as deed:
        character = load(deed, character, _right_to_set(fields))
        like, book = Item(**{"table": "items", **fields}), deed.campaign.book
        if like.key or like.table != "items":
            shopping.for_sale(book, like.table, like.key)
        shopping.check_makes_sense(like.as_rule(), book)
        what = shopping.counted(_described(like, book), quantity)
        text = Text("Added {what}", "Skrev upp {what}").format(what=what)
        entry = record(deed, character, "gear", text, undo=Undo.AUTHOR)
        stacks.add(character, entry, like, quantity)
        return entry


def alter_item(
    actor: Member,
    character: Character,
    item_id: int,
    fields: Mapping[str, Any],
    quantity: int | None = None,
    token: FormToken = None,
) -> LogEntry | None:
    """Name, note or enchant `quantity` of a stack, or all of it. Gives None if nothing differs."""
    with change(actor, token) as deed:
        character = load(deed, character, _right_to_set(fields))
        item, book = stacks.held(character, item_id, quantity or 1), deed.campaign.book
        like, quantity = Item(**{**item.likeness, **fields}), quantity or item.quantity
        if like.likeness == item.likeness:
            return None
        shopping.check_makes_sense(like.as_rule(), book)
        old, new = _described(item, book), _described(like, book)
        text = Text("Changed {old} to {new}", "Ändrade {old} till {new}")
        if old == new:
            text = Text("Changed the note on {old}", "Ändrade anteckningen om {old}")
        text = text.format(old=shopping.counted(old, quantity), new=new)
        entry = record(deed, character, "gear", text, undo=Undo.AUTHOR)
        stays_on = item.equipped and quantity == item.quantity
        stacks.remove(item, entry, quantity)
        altered = stacks.add(character, entry, like, quantity)
        if stays_on and altered.can_be_equipped:
            stacks.set_equipped(altered, entry, True)
        return entry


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

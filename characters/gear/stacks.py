"""Things come and go only here, so that every move can be undone. Call these inside a change."""

from collections import defaultdict

from django.shortcuts import get_object_or_404

from campaign.models import LogEntry, LogKind
from characters.models import Creature
from characters.models.gear import Item, ItemChange
from characters.vitals.history import last_played
from rules.character_file.shape import MAX_COUNT
from rules.gear import money
from rules.text import Refused, Text

MAX_STACKS = 300


def held(creature: Creature, item_id: int, quantity: int = 1) -> Item:
    """The creature's stack, if at least `quantity` are left in it."""
    item = get_object_or_404(creature.items, pk=item_id)
    check_enough(creature, item.quantity, quantity)
    return item


def check_enough(creature: Creature, left: int, wanted: int) -> None:
    check_quantity(wanted)
    if left < wanted:
        reason = Text("{name} has {left} left, not {wanted}.", "{name} har {left} kvar, inte {wanted}.")
        if not left:
            reason = Text("{name} no longer has that.", "{name} har inte kvar det.")
        raise Refused(reason.format(name=creature.called, left=left, wanted=wanted))


def check_quantity(quantity: int) -> None:
    if not 1 <= quantity <= MAX_COUNT:
        reason = Text("There can be from 1 to {limit} of a thing.", "Antalet ska vara från 1 till {limit}.")
        raise Refused(reason.format(limit=MAX_COUNT))


def add(creature: Creature, entry: LogEntry, like: Item, quantity: int, *, paid: int | None = None) -> Item:
    """Put things like `like`, which need not be saved, on the creature's stack of them."""
    check_quantity(quantity)
    item = creature.items.filter(**like.likeness).first() or Item(
        creature=creature, quantity=0, **like.likeness
    )
    if not item.quantity and creature.items.filter(quantity__gt=0).count() >= MAX_STACKS:
        reason = Text(
            "{name} can carry at most {limit} kinds of things.", "{name} kan bära högst {limit} slags saker."
        )
        raise Refused(reason.format(name=creature.called, limit=MAX_STACKS))
    item.quantity += quantity
    check_quantity(item.quantity)
    item.save()
    ItemChange.objects.create(entry=entry, item=item, quantity=quantity, paid=paid)
    return item


def remove(item: Item, entry: LogEntry, quantity: int) -> None:
    """`item` comes from `held`."""
    if quantity == item.quantity:
        set_equipped(item, entry, False)
    item.quantity -= quantity
    item.save(update_fields=["quantity"])
    ItemChange.objects.create(entry=entry, item=item, quantity=-quantity)


def move(item: Item, entry: LogEntry, quantity: int, to: Creature, like: Item) -> Item:
    """Onto the stack of things like `like`. Those that could be returned still can."""
    lots = money.latest_lots(quantity, returnable(item.creature).get(item.pk, []))
    used = quantity - sum(lot.quantity for lot in lots)
    remove(item, entry, quantity)
    parts = [(used, None), *lots]
    return [add(to, entry, like, count, paid=paid) for count, paid in parts if count][-1]


def set_equipped(item: Item, entry: LogEntry, equipped: bool) -> None:
    if item.equipped == equipped:
        return
    if not equipped:
        _check_lets_go(item, entry)
    for rival in item.rivals() if equipped else ():
        set_equipped(rival, entry, False)
    item.equipped = equipped
    item.save(update_fields=["equipped"])
    ItemChange.objects.create(entry=entry, item=item, equipped=equipped)


def _check_lets_go(item: Item, entry: LogEntry) -> None:
    is_lifted = entry.actor.is_gm or entry.kind == LogKind.INHERITANCE
    if item.thing and item.thing.thing.clings and not is_lifted:
        reason = Text("{what} will not let go of {name}.", "{what} släpper inte taget om {name}.")
        raise Refused(reason.format(what=item.label(entry.campaign.book), name=item.creature.name))


def returnable(creature: Creature) -> dict[int, list[money.Lot]]:
    """By item id, the purchases that have not yet been taken into play."""
    since = ItemChange.objects.filter(item__creature=creature, void=False, entry__gt=last_played(creature))
    moves = defaultdict(list)
    for item_id, quantity, paid in since.exclude(quantity=0).values_list("item", "quantity", "paid"):
        moves[item_id].append((quantity, paid))
    return {item_id: money.unused_lots(each) for item_id, each in moves.items()}

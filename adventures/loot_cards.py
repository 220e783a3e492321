"""The loot cards, as one member may see them."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db.models import Count, Q

from adventures.models import Loot, LootLine
from campaign.models import Campaign
from characters.gear.library import Library
from rules.gear import shopping
from rules.text import Text


class CardLine(NamedTuple):
    id: int
    name: Text
    quantity: int
    looks: Text | None = None
    """Of a magic thing on a card that is not shown, whose `name` is the true one."""


class LootCard(NamedTuple):
    id: int
    is_shown: bool
    lines: tuple[CardLine, ...]
    copper: int = 0
    title: str = ""
    hint: str = ""


def lines_left(loot_ids: Collection[int]) -> Iterator[tuple[LootLine, int]]:
    """Of shown cards, with how many are neither claimed nor otherwise gone from the stash."""
    lines = LootLine.objects.filter(loot__in=loot_ids, item__isnull=False, quantity__gt=0)
    claimed = lines.annotate(claimed=Count("claims", filter=Q(claims__void=False)))
    for line in claimed.select_related("item").order_by("id"):
        assert line.item
        yield line, min(line.quantity - line.claimed, line.item.quantity)


def shown_cards(campaign: Campaign, loot_ids: Collection[int]) -> list[LootCard]:
    """While anything is left. A taken line stays, or the next would slide in under a finger."""
    lines: dict[int, list[CardLine]] = {}
    for line, left in lines_left(loot_ids) if loot_ids else ():
        assert line.item
        lines.setdefault(line.loot_id, []).append(CardLine(line.pk, line.item.label(campaign.book), left))
    return [LootCard(pk, True, tuple(own)) for pk, own in lines.items() if any(each.quantity for each in own)]


def unshown_cards(campaign: Campaign, loot_ids: Collection[int]) -> list[LootCard]:
    """For the GMs."""
    library = Library(campaign)

    def line_of(line: LootLine) -> CardLine:
        thing = library.things.get(line.lot.thing)
        name = shopping.counted(line.lot.label(campaign.book, library.names), line.quantity)
        return CardLine(line.pk, name, line.quantity, thing.looks if thing else None)

    cards = Loot.objects.filter(pk__in=loot_ids).select_related("hoard").prefetch_related("lines")
    return [
        LootCard(
            each.pk,
            False,
            tuple(line_of(line) for line in each.lines.all() if not line.item_id),
            each.copper,
            each.hoard.name if each.hoard else "",
            each.hint,
        )
        for each in (cards if loot_ids else ())
    ]

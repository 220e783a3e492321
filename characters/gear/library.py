"""The campaign's magic things and the game's own, and making them into things to carry."""

from collections.abc import Iterator
from functools import cached_property

from campaign.change import CampaignChange
from campaign.models import Campaign
from characters.models import Item, MagicThing
from rolls.actions import throw
from rules.dice import Dice, Group
from rules.gear.loot import MAX_FINDS, Find
from rules.gear.things import TROLL_BREW, TROLL_BREW_NAME, TROLL_BREWS, Thing, included_things
from rules.reading.problems import check_among
from rules.text import Refused, Text


class Library:
    """All of it is secret. A ref is the uid of the campaign's own thing, or the key of the game's."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @cached_property
    def _rows(self) -> list[MagicThing]:
        return list(self._campaign.magic_things.filter(in_library=True))

    @cached_property
    def things(self) -> dict[str, Thing]:
        """With the removed ones, which hoards may still hold."""
        return included_things() | {str(each.uid): each.thing for each in self._rows}

    @cached_property
    def names(self) -> dict[str, Text]:
        return {TROLL_BREW: TROLL_BREW_NAME} | {ref: each.name for ref, each in self.things.items()}

    @cached_property
    def refs(self) -> dict[str, str]:
        """By true name in lower case. The campaign's own go before the game's, and the removed last."""
        removed = {str(each.uid) for each in self._rows if each.removed}
        ordered = sorted(self.names, key=lambda ref: ref not in removed)
        return {word.casefold(): ref for ref in ordered for word in (self.names[ref].en, self.names[ref].sv)}

    def items_of(self, changing: CampaignChange, find: Find) -> Iterator[Item]:
        """Unsaved, and with their quantities. Each magic thing is one of a kind."""
        if find.thing:
            _check_few(find.quantity)
            yield from (
                _item(changing, self._drawn(changing, find.thing), find.note) for _ in range(find.quantity)
            )
        elif find.worth:
            yield _item(changing, Thing.valuable(Text.same(find.name), find.worth), find.note, find.quantity)
        else:
            fields = ("quantity", "table", "key", "name", "note", "enchantment")
            item = Item(**{name: getattr(find, name) for name in fields})
            if find.key:
                check_among(find.key, self._campaign.book.goods(find.table))
            yield item

    def _drawn(self, changing: CampaignChange, ref: str) -> Thing:
        if ref == TROLL_BREW:
            ref = TROLL_BREWS[throw(changing, Dice((Group(1, len(TROLL_BREWS)),))).total - 1]
        if ref not in self.things:
            raise Refused(
                Text("That thing is not in the library.", "Det föremålet finns inte i biblioteket.")
            )
        return self.things[ref].checked(self._campaign.book)


def _check_few(count: int) -> None:
    if count > MAX_FINDS:
        reason = Text(
            "At most {limit} magic things of a kind at a time.",
            "Högst {limit} magiska föremål av ett slag åt gången.",
        )
        raise Refused(reason.format(limit=MAX_FINDS))


def _item(changing: CampaignChange, thing: Thing, note: str, quantity: int = 1) -> Item:
    row = MagicThing(campaign=changing.campaign).hold(thing)
    row.save()
    return Item(**row.known_fields, thing=row, note=note, quantity=quantity)

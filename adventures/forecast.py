"""What an adventure's forecast is made from, and what the adventure gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from adventures.access import hoards_of, traps_of
from adventures.contents import held_in, ids_of, linked_from, places_in, quests_in
from adventures.models import Adventure, Place, TrapState
from campaign.models import Member
from characters.gear.library import Library
from journal.links import Directory
from journal.models import QuestState
from monsters.forecast import foe_combatants
from rules.forecast.expedition import Leg, Rest
from rules.gear.hoards import treasure_of
from rules.text import Text


@dataclass(frozen=True)
class Ahead:
    """What is left of an adventure. What is beaten, found or sprung is not in it."""

    places: Sequence[Place]
    legs: Sequence[Leg]
    copper: int
    magic: Sequence[Text]
    reward: int
    """In FP to each, from its quests."""

    @property
    def foes_points(self) -> int:
        return sum(
            each.fighter.sheet.build.points_received
            for leg in self.legs
            for foes in leg.fights
            for each in foes
        )


def ahead_in(gm: Member, adventure: Adventure) -> Ahead:
    """Each encounter, trap and hoard is met once: where it is held, or else where it is first linked to."""
    places = places_in(gm, adventure)
    held, links = (
        held_in(gm, places),
        linked_from(Directory(gm), [adventure.page_id, *(each.page_id for each in places)]),
    )
    where: dict[tuple[str, int], Place] = {}
    for place in places:
        for sort in "encounter", "trap", "hoard":
            where |= {
                (sort, each.id): where.get((sort, each.id), place)
                for each in getattr(held[place.pk], f"{sort}s")
            }
    for place in places:
        for sort in "encounter", "trap", "hoard":
            where |= {(sort, pk): where.get((sort, pk), place) for pk in ids_of(sort, links[place.page_id])}

    def met(sort: str, place: Place | None = None) -> list[int]:
        return [pk for (each, pk), at in where.items() if each == sort and place in (None, at)]

    encounters = gm.campaign.prepared_encounters.in_bulk(met("encounter"))
    traps = traps_of(gm).filter(state=TrapState.ARMED).in_bulk(met("trap"))
    legs = [
        Leg(
            [
                [each for each in foe_combatants(gm, encounters[pk]) if each.fighter.vitals.can_act]
                for pk in met("encounter", place)
            ],
            [traps[pk].rule for pk in met("trap", place) if pk in traps],
            cast(Rest, place.rest),
        )
        for place in places
    ]
    library = Library(gm.campaign)
    hoards = [
        each.contents for each in hoards_of(gm).filter(pk__in=met("hoard")).exclude(loot__is_shown=True)
    ]
    hoards += [
        treasure_of(each.fighter.block, gm.campaign.book, library.refs)
        for leg in legs
        for foes in leg.fights
        for each in foes
        if each.fighter.block
    ]
    lots = [lot for each in hoards for lot in each.lots]
    valuables = {ref for ref, thing in library.things.items() if not thing.magic}
    magic = (lot for lot in lots if lot.enchantment or lot.thing in library.names.keys() - valuables)
    handouts = [f"page:{each.id}" for place in places for each in held[place.pk].handouts]
    quests = [
        getattr(each, "quest", None)
        for each in quests_in(gm, [*handouts, *(key for keys in links.values() for key in keys)])
    ]
    return Ahead(
        places,
        legs,
        sum(each.mean_worth(library.things) for each in hoards),
        list(
            dict.fromkeys(
                lot.model_copy(update={"count": "1"}).label(gm.campaign.book, library.names) for lot in magic
            )
        ),
        sum(each.reward for each in quests if each and each.state == QuestState.OPEN),
    )

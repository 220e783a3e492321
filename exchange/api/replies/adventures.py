from typing import Self

from pydantic import Field

from adventures import models
from adventures.contents import held_in, places_in
from adventures.loot_cards import LootCard
from campaign.models import Member
from exchange.api.fields import Shown, Words
from exchange.api.replies.characters import Item


class HeldEncounter(Shown):
    id: int
    name: str
    band: Words
    is_beaten: bool


class Trap(Shown):
    id: int
    name: str
    find_dc: int
    summary: Words
    state: str


class Hoard(Shown):
    id: int
    name: str
    summary: Words
    is_found: bool


class AdventurePlace(Shown):
    id: int
    page_id: int = Field(
        description="Among `/pages`: its `text` is read aloud, and its `gm_text` holds the notes."
    )
    title: str
    visited: bool
    rest: str
    encounters: list[HeldEncounter]
    traps: list[Trap]
    hoards: list[Hoard]
    handout_ids: list[int] = Field(description="Among `/pages`.")


class Adventure(Shown):
    id: int
    page_id: int = Field(description="Its background, among `/pages`.")
    title: str
    running: bool
    current_place_id: int | None
    places: list[AdventurePlace]

    @classmethod
    def of(cls, gm: Member, row: models.Adventure) -> Self:
        places = places_in(gm, row)
        held = held_in(gm, places)
        return cls(
            id=row.pk,
            page_id=row.page_id,
            title=row.page.title,
            running=row.is_running,
            current_place_id=row.current_id,
            places=[
                AdventurePlace(
                    id=each.pk,
                    page_id=each.page_id,
                    title=each.page.title,
                    visited=each.visited,
                    rest=each.rest,
                    encounters=[HeldEncounter.model_validate(one) for one in held[each.pk].encounters],
                    traps=[Trap.model_validate(one) for one in held[each.pk].traps],
                    hoards=[Hoard.model_validate(one) for one in held[each.pk].hoards],
                    handout_ids=[one.id for one in held[each.pk].handouts],
                )
                for each in places
            ],
        )


class LootLine(Shown):
    id: int
    name: Words
    quantity: int


class Loot(Shown):
    id: int
    shown: bool = Field(description="Until it is, only a GM gets it, with the true names.")
    copper: int = Field(description="What is still to be split.")
    lines: list[LootLine]

    @classmethod
    def of(cls, card: LootCard) -> Self:
        lines = [LootLine.model_validate(each) for each in card.lines if each.quantity]
        return cls(id=card.id, shown=card.is_shown, copper=card.copper, lines=lines)


class Stash(Shown):
    copper: int
    items: list[Item]


class RandomTable(Shown):
    key: str
    name: Words

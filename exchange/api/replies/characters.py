from collections.abc import Sequence
from typing import Self
from uuid import UUID

from pydantic import Field

from campaign.models import Member
from characters import models
from characters.access import CharacterAccess
from characters.magic.spells import known_spells
from characters.models import Item as StoredItem
from characters.sheet import texts
from exchange.api.fields import Shown, Words
from exchange.api.replies.campaigns import LogEntry
from home.party import card_for
from rules.character import choices
from rules.character import vitals as health
from rules.tables.book import Rulebook


class Part(Shown):
    label: Words
    amount: int


class Number(Shown):
    label: Words
    total: int
    parts: list[Part] = Field(description="What the total is made of.")


class Vitals(Shown):
    life: int
    maximum_life: int
    stamina: int
    maximum_stamina: int
    can_act: bool = Field(description="False also for one who sleeps, is held or stuck, or has fled.")

    @classmethod
    def of(cls, vitals: health.Vitals, *, can_act: bool) -> Self:
        return cls.model_validate(vitals).model_copy(update={"can_act": can_act})


class Strike(Shown):
    name: Words
    use: str
    bonus: Number
    damage: Words | None
    count: int


class Attack(Shown):
    key: str
    strikes: Sequence[Strike] = Field(description="All that are made with the one action.")


class Named(Shown):
    key: str
    name: Words


class Condition(Shown):
    id: int
    name: Words
    time_left: Words
    left_to_the_gm: Words


class Item(Shown):
    id: int
    table: str
    key: str
    name: Words
    quantity: int
    equipped: bool
    use: str = Field(description="`drink`, `read` or `invoke`, if it can be used.")

    @classmethod
    def of(cls, row: StoredItem, book: Rulebook) -> "Item":
        same = {name: getattr(row, name) for name in ("table", "key", "quantity", "equipped", "use")}
        return cls(id=row.pk, name=row.label(book), **same)


class Character(Shown):
    """What every member may know of it."""

    id: UUID = Field(description="Also its `creature_id` at the table.")
    name: str
    player: str
    level: int
    state: str
    state_text: Words
    approved: bool
    mine: bool
    sheet_readable: bool

    @classmethod
    def of(cls, viewer: Member, character: models.Character) -> Self:
        card = card_for(viewer, character)
        return cls(
            id=character.uid,
            name=card.name,
            player=card.player_name,
            level=card.level,
            state=card.state,
            state_text=card.state_in_words,
            approved=card.approved,
            mine=card.is_mine,
            sheet_readable=card.character is not None,
        )


def attacks_of(creature: models.Creature) -> list[Attack]:
    return [Attack(key=key, strikes=strikes) for key, strikes in creature.fighter.routines.items()]


def conditions_of(creature: models.Creature) -> list[Condition]:
    return [
        Condition(
            id=row.pk, name=creature.name_of(row.lasting), time_left=left, left_to_the_gm=row.lasting.judged
        )
        for row, left in creature.conditions
    ]


def effect_points_of(creature: models.Creature) -> int | None:
    casting = creature.sheet.casting
    return creature.vitals.effect_points_left(casting.effect_points.total) if casting else None


class Sheet(Shown):
    id: UUID
    name: str
    level: int
    vitals: Vitals
    improvement_points: int = Field(description="Unspent.")
    improvement_points_received: int
    fate_points: int
    hero_points: int
    effect_points: int | None = Field(description="Those left. Null for one who is no caster.")
    copper: int
    numbers: dict[str, Number] = Field(description="By key, such as `defence.normal` or `action.spot`.")
    attacks: list[Attack]
    learnt: list[Named] = Field(description="Training and feats.")
    known_spells: list[str]
    conditions: list[Condition]
    items: list[Item]
    background: str
    personality: str
    private_notes: str | None = Field(description="Null for all but the character's own player.")

    @classmethod
    def of(cls, here: CharacterAccess) -> Self:
        character, book = here.character, here.member.campaign.book
        build = character.build
        return cls(
            id=character.uid,
            name=character.name,
            level=build.level,
            vitals=Vitals.of(character.vitals, can_act=not character.fighter.hindrance),
            improvement_points=build.points_unspent,
            improvement_points_received=character.points_received,
            fate_points=character.fate_points,
            hero_points=character.hero_points,
            effect_points=effect_points_of(character),
            copper=character.copper,
            numbers=character.sheet.numbers,
            attacks=attacks_of(character),
            learnt=[Named(key=choice.code, name=name) for choice, name, _row in choices.learnt(build, book)],
            known_spells=list(known_spells(character)),
            conditions=conditions_of(character),
            items=[Item.of(each, book) for each in character.carried],
            background=texts.read_text(here.member, character, "background"),
            personality=texts.read_text(here.member, character, "personality"),
            private_notes=texts.read_text(here.member, character, texts.PRIVATE) if here.is_owner else None,
        )


class Receipt(Shown):
    entry: LogEntry | None = Field(description="Null if it already was so.")
    sheet: Sheet


class Awarded(Shown):
    entries: list[LogEntry] = Field(description="One for each character.")


class Offer(Shown):
    key: str
    name: Words
    price: int = Field(description="In improvement points.")
    obstacle: Words | None = Field(description="Why it cannot be bought now.")


class Ware(Shown):
    table: str
    key: str
    name: Words
    price: int = Field(description="In copper.")

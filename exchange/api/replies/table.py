import dataclasses
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, Self
from uuid import UUID

from pydantic import Field

from characters import models
from exchange.api.fields import Shown, Warnings, Words
from exchange.api.replies import characters as sheet
from sessions.play import feed
from sessions.play.table_access import TableAccess
from table.regions import turn_order
from table.regions.action_panel import ActionPanel
from table.regions.powers import Powers


def _fields_of(view: Any) -> dict[str, Any]:
    return {field.name: getattr(view, field.name) for field in dataclasses.fields(view)}


class Fate(Shown):
    creature_id: UUID
    name: str
    asked: bool = Field(description="Its player waits for the GM to allow the re-roll.")


def _fates(line: feed.RollLine) -> list[Fate]:
    return [Fate(creature_id=each.uid, name=each.name, asked=each.has_asked) for each in line.fated]


class Roll(Shown):
    """What you may not know is null or empty."""

    id: int
    name: Words
    state: Literal["unrolled", "undecided", "done"] = Field(
        description="`unrolled` waits for `answer`, and `undecided` for `boost` or `keep`."
    )
    mine: bool
    blind: bool
    attempts: int
    dice: Words | None
    faces: Sequence[int]
    dropped: Sequence[int] = Field(description="The places in `faces`, from 0, of dice that do not count.")
    earlier_faces: Sequence[Sequence[int]]
    real_dice: bool
    parts: Sequence[sheet.Part]
    boost: int
    total: int | None
    dc: int | None
    odds: int | None = Field(description="In percent, before it is rolled.")
    success: bool | None
    fumble: bool
    perfect: bool
    overruled: bool
    may_boost: bool
    fate: list[Fate] = Field(description="Those for whom you may have it rolled again.")

    @classmethod
    def of(cls, line: feed.RollLine) -> Self:
        renamed = {
            "state": "unrolled" if line.is_unrolled else "undecided" if line.is_undecided else "done",
            "mine": line.is_mine,
            "blind": line.is_blind,
            "dice": line.dice or None,
            "earlier_faces": line.earlier,
            "real_dice": line.typed,
            "fate": _fates(line),
        }
        return cls.model_validate(_fields_of(line) | renamed)


class Event(Shown):
    id: int
    kind: str
    text: Words
    reason: str
    actor: str
    at: datetime
    secret: bool
    undone: bool
    removed: bool = Field(description="A message that you removed. Nobody else has it in their feed.")
    whispered_to: str | None
    results: Sequence[Words] = Field(description="What has come of it so far.")
    remarks: Sequence[Words] = Field(description="Such as “Out of turn”, and for a GM what is left to judge.")
    rolls: list[Roll]

    @classmethod
    def of(cls, card: feed.Card) -> Self:
        renamed = {
            "secret": card.is_secret,
            "undone": card.is_reversed,
            "removed": card.is_removed,
            "whispered_to": card.whispered_to or None,
            "results": () if card.is_reversed else card.news,
            "rolls": [Roll.of(line) for line in card.lines],
        }
        return cls.model_validate(_fields_of(card) | renamed)


class FateOffer(Shown):
    """A hidden roll that the GM lets fate try again."""

    roll_id: int
    attempts: int
    fate: list[Fate]


class Waiting(Shown):
    events: list[Event]
    fate_offers: list[FateOffer]

    @classmethod
    def of(cls, seen: feed.Feed) -> Self:
        offers = [
            FateOffer(roll_id=line.id, attempts=line.attempts, fate=_fates(line)) for line in seen.offers
        ]
        return cls(events=[Event.of(card) for card in seen.waiting], fate_offers=offers)


class Combatant(Shown):
    id: UUID
    name: str
    monster: bool
    mine: bool = Field(description="You may act for it.")
    state: str
    state_text: Words
    conditions: list[Words]
    vitals: sheet.Vitals | None = Field(description="Null unless you may know its numbers.")

    @classmethod
    def of(cls, figure: turn_order.CreatureView) -> Self:
        vitals = figure.vitals and sheet.Vitals.of(figure.vitals, can_act=figure.can_act)
        renamed = {"id": figure.uid, "monster": figure.is_monster, "mine": figure.is_mine}
        return cls.model_validate(
            _fields_of(figure) | renamed | {"state_text": figure.in_words, "vitals": vitals}
        )


class Place(Shown):
    """One creature, or a band that shares its initiative."""

    name: str
    initiative: int | None
    acting: bool
    hidden: bool
    creatures: list[Combatant]


class Fight(Shown):
    round: int = Field(description="0 is the surprise round.")
    begun: bool = Field(description="False while it waits for initiative.")
    turn: str = Field(description="Names this turn, for `next-turn`.")
    order: list[Place]

    @classmethod
    def of(cls, table: TableAccess) -> Self | None:
        if not (seen := turn_order.turn_order_for(table)):
            return None
        order = [
            Place(
                name=place.name,
                initiative=place.initiative,
                acting=place.is_acting,
                hidden=place.is_hidden,
                creatures=[Combatant.of(figure) for figure in place.creatures],
            )
            for place in seen.slots
        ]
        return cls(round=table.require_fight().round, begun=seen.has_begun, turn=seen.turn_mark, order=order)


class Outcome(Shown):
    events: list[Event] = Field(description="What the request added to your feed or changed, oldest first.")
    fight: Fight | None
    warnings: Warnings


class Effect(Shown):
    key: str
    variant: str
    name: Words
    cost: int
    obstacle: Words | None


class Ability(Shown):
    key: str
    name: Words
    uses_left: int | None


class Creature(Shown):
    """What you can do with a creature that you may act for."""

    id: UUID
    name: str
    vitals: sheet.Vitals
    effect_points: int | None
    may_boost: bool = Field(description="It has a hero point to spend.")
    conditions: list[sheet.Condition]
    attacks: list[sheet.Attack]
    tests: dict[str, sheet.Number]
    effects: list[Effect] = Field(description="Spells and miracles.")
    abilities: list[Ability]
    escapes: dict[str, int] = Field(
        description="While it is stuck: the tests that can free it, and their DCs."
    )
    powers: list[Words] = Field(description="Of a monster's traits.")
    foes: list[Combatant]
    allies: list[Combatant]

    @classmethod
    def of(cls, table: TableAccess, creature: models.Creature) -> Self:
        hand, powers = ActionPanel.of(table, creature), Powers.of(table, creature)
        return cls(
            id=creature.uid,
            name=creature.name,
            vitals=sheet.Vitals.of(
                creature.vitals,
                can_act=not (hand.fighter.hindrance or (hand.part_in_fight and hand.part_in_fight.has_fled)),
            ),
            effect_points=sheet.effect_points_of(creature),
            may_boost=hand.has_hero_point,
            conditions=sheet.conditions_of(creature),
            attacks=sheet.attacks_of(creature),
            tests=hand.fighter.tests,
            escapes={number.key: dc for number, dc in hand.escapes},
            powers=[each.name for each in hand.fighter.powers],
            effects=[
                Effect(key=c.effect.key, variant=c.manner.variant, name=c.name, cost=c.cost, obstacle=why)
                for c, why in powers.casts
            ],
            abilities=[Ability(key=a.key, name=a.name, uses_left=left) for a, left in powers.abilities],
            foes=[Combatant.of(target.view) for target in hand.foes],
            allies=[Combatant.of(target.view) for target in hand.allies],
        )

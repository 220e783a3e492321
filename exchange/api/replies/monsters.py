from typing import Self
from uuid import UUID

from pydantic import Field

from campaign.models import Member
from exchange.api.fields import Shown, Words
from exchange.api.replies.characters import Number, Vitals
from monsters import models
from monsters.access import Entry, individuals_of
from monsters.search import ListedMonster
from rules.monsters.block import StatBlock
from rules.monsters.creature import MonsterSheet
from rules.monsters.worth import worth_of
from rules.tables.book import Rulebook


class MonsterSummary(Shown):
    """A sort of monster. One in play is a creature."""

    id: str
    name: Words
    kind: str
    level: int
    points: int = Field(description="Its worth in improvement points.")

    @classmethod
    def of(cls, line: ListedMonster) -> Self:
        return cls(id=line.ref, name=line.name, kind=line.kind, level=line.level, points=line.points)


class Monster(Shown):
    id: str
    name: Words
    kind: str
    level: int
    points: int = Field(description="Its worth in improvement points.")
    version: int | None = Field(description="Null for those that come with the game.")
    numbers: dict[str, Number]
    stat_block: StatBlock

    @classmethod
    def of(cls, entry: Entry, book: Rulebook) -> Self:
        block = entry.block
        summary = MonsterSummary.of(
            ListedMonster(entry.ref, block.name, block.kind, worth_of(block, book).points)
        )
        version = entry.row.version if entry.row else None
        return cls(
            **dict(summary), version=version, numbers=MonsterSheet(block, book).numbers, stat_block=block
        )


class Revelation(Shown):
    id: int
    name: Words
    description: Words
    monster_id: str | None = Field(description="Null for all but a GM: it may be the true name.")

    @classmethod
    def of(cls, viewer: Member, row: models.Revelation) -> Self:
        monster_id = row.ref if viewer.is_gm else None
        return cls(id=row.pk, name=row.name, description=row.description, monster_id=monster_id)


class EncounterSummary(Shown):
    id: int
    name: str


class Individual(Shown):
    id: UUID = Field(description="Its `creature_id` at the table.")
    name: str
    monster_id: str
    vitals: Vitals


class Encounter(EncounterSummary):
    notes: str
    creatures: list[Individual]

    @classmethod
    def of(cls, gm: Member, row: models.PreparedEncounter) -> Self:
        found = individuals_of(gm).filter(prepared_encounters=row).prefetch_related(None).order_by("id")
        creatures = [Individual(id=e.uid, name=e.name, monster_id=e.ref, vitals=e.vitals) for e in found]
        return cls(id=row.pk, name=row.name, notes=row.notes, creatures=creatures)

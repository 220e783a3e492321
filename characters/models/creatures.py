from collections.abc import Hashable
from dataclasses import asdict, replace
from functools import cached_property
from threading import Lock
from typing import ClassVar, Self, TypeVar
from uuid import uuid4

from cachetools import LRUCache, cached
from django.db import models
from django.db.models import Q
from django.urls import reverse
from pydantic import TypeAdapter

from accounts.models import SWEDISH
from campaign.models import Campaign, LogEntry, Member
from characters.models import parts
from characters.models.adjustments import Adjustment
from characters.models.effects import ActiveEffect
from characters.models.gear import Item
from characters.models.improvements import Improvement
from common import statements
from common.json_rows import rows_in
from rules.character.build import Build, Faith
from rules.character.sheet import Sheet
from rules.character.vitals import Vitals
from rules.play.effect_states import EffectState, build_under, counted_name, in_force, shown
from rules.play.fighters import Fighter
from rules.play.questions import Who
from rules.text import Text

MAX_NAME = 100
IN_PLAY = Q(retired_at=None, deleted_at=None)

AnyCreature = TypeVar("AnyCreature", bound="Creature", covariant=True)
Part = TypeVar("Part", Improvement, Item, Adjustment, ActiveEffect)
_VITALS = TypeAdapter(Vitals)


class CreatureManager(models.Manager[AnyCreature]):
    def get_queryset(self) -> models.QuerySet[AnyCreature]:
        """Without the party's stash, here and in relations such as `campaign.creatures`."""
        return super().get_queryset().filter(is_stash=False)

    def with_sheets(self) -> models.QuerySet[AnyCreature]:
        """With all that `sheet` and the balances need, in the same query."""
        creatures: models.QuerySet[AnyCreature] = self.annotate(**parts.annotations())
        return creatures


class Creature(models.Model):
    """Anything in play, hero or monster."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="creatures", db_index=False)
    name = models.CharField(max_length=MAX_NAME, db_collation=SWEDISH)
    # Names it in scripts and at the table: unlike an id it survives an export, and cannot be counted.
    uid = models.UUIDField(default=uuid4)
    is_monster = models.BooleanField(default=False)
    # Only a holder of the party's coins and things. See `sessions.models.Stash`.
    is_stash = models.BooleanField(default=False)
    attributes = models.JSONField()
    stated = models.JSONField(default=dict)
    faith = models.CharField(max_length=10, default=Faith.GOOD.value)
    cached_vitals = models.JSONField(default=dict)
    # The vitals before the entry with this id, so that a replay need not start from birth.
    checkpoint_before = models.BigIntegerField(default=0)
    checkpoint = models.JSONField(default=dict)
    # The key of the routine that it last attacked with, which the table offers first.
    last_attack = models.TextField(default="", db_default="")
    history = models.ManyToManyField(LogEntry, related_name="creatures")
    # Only characters are retired or deleted. `campaign.creatures` has them all: filter it by `IN_PLAY`.
    retired_at = models.DateTimeField(null=True)
    deleted_at = models.DateTimeField(null=True)

    objects: ClassVar[CreatureManager[Self]] = CreatureManager()

    # Set by `with_sheets`.
    points_received: int
    fate_points: int
    hero_points: int
    copper: int
    _bought: str
    _carried: str
    _adjusted: str
    _affected: str

    _read_vitals: tuple[object, Vitals] = None, Vitals()

    class Meta:
        ordering = ["name", "id"]
        # Slain monsters pile up. The characters' managers say `is_monster=False` for this index's sake.
        indexes = [models.Index(fields=["campaign"], condition=Q(is_monster=False), name="heroes")]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uid"], name="one_creature_per_uid"),
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(is_stash=True), name="one_stash"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        raise NotImplementedError("Only a character and a monster have a page.")

    @property
    def called(self) -> Text:
        return Text("The party", "Sällskapet") if self.is_stash else Text.same(self.name)

    @property
    def topic(self) -> str:
        return f"creature-{self.pk}"

    @property
    def is_in_play(self) -> bool:
        return not (self.retired_at or self.deleted_at)

    def _own_rows(self, model: type[Part], text: str) -> list[Part]:
        rows = rows_in(model, text)
        for row in rows:
            row.creature = self
        return rows

    @cached_property
    def bought(self) -> list[Improvement]:
        return self._own_rows(Improvement, self._bought)

    @cached_property
    def carried(self) -> list[Item]:
        return self._own_rows(Item, self._carried)

    @cached_property
    def adjusted(self) -> list[Adjustment]:
        return self._own_rows(Adjustment, self._adjusted)

    @cached_property
    def affected(self) -> list[ActiveEffect]:
        return self._own_rows(ActiveEffect, self._affected)

    @cached_property
    def effects(self) -> list[EffectState]:
        return in_force([row.lasting for row in self.affected])

    @cached_property
    def conditions(self) -> list[tuple[ActiveEffect, Text]]:
        """The effects and conditions to show, each with its time left."""
        now = self.campaign.rounds_passed
        by_state = {id(row.lasting): row for row in self.affected}
        rows = [by_state[id(each)] for each in shown(self.effects)]
        return [
            (row, row.lasting.time_left(None if row.ends_at is None else row.ends_at - now)) for row in rows
        ]

    def name_of(self, lasting: EffectState) -> Text:
        return counted_name(lasting, self.effects)

    @cached_property
    def build(self) -> Build:
        """As it is right now, under whatever effects."""
        return build_under(self.own_build, self.effects) if self.effects else self.own_build

    @cached_property
    def own_build(self) -> Build:
        return Build(
            attributes=dict(self.attributes),
            points_received=self.points_received,
            improvements=parts.as_rules(Improvement, self._bought),
            gear=parts.as_rules(Item, self._carried),
            bonuses=parts.as_rules(Adjustment, self._adjusted),
            faith=Faith(self.faith),
            stated=dict(self.stated),
        )

    @property
    def _likeness(self) -> Hashable:
        """All that its numbers follow from."""
        values = self.faith, tuple(self.attributes.items()), tuple(self.stated.items())
        build = self.build
        rows = build.improvements, build.gear, build.bonuses, build.borrowed_feats
        version = self.campaign.house_rules_version
        return version and (self.campaign_id, version), values, rows

    def _work_out(self, build: Build) -> Sheet:
        return Sheet(build, self.campaign.book)

    @cached_property
    def shared_sheet(self) -> Sheet:
        """Without FP, which no number depends on. It is the same object until something else changes."""
        return _shared_sheet(self)

    @cached_property
    def sheet(self) -> Sheet:
        return self.shared_sheet.having_received(self.points_received)

    @cached_property
    def own_sheet(self) -> Sheet:
        """Without what will pass: for buying, and for paper."""
        return Sheet(self.own_build, self.campaign.book) if self.effects else self.sheet

    @property
    def vitals(self) -> Vitals:
        if self._read_vitals[0] is not self.cached_vitals:
            self._read_vitals = self.cached_vitals, _VITALS.validate_python(self.cached_vitals)
        return self._read_vitals[1]

    @property
    def who(self) -> Who:
        return Who(str(self.uid), Text.same(self.name), self.is_monster)

    @property
    def fighter(self) -> Fighter:
        """A value: equal to an earlier one as long as nothing but FP within its level has changed."""
        return Fighter(self.who, self.shared_sheet, self.vitals, tuple(self.effects), self.build.level)

    def forget_rows(self) -> None:
        """For one that is kept long, and never saved: its sheet stays, but not what that was made of."""
        self.__dict__.update(own_build=self.own_build, shared_sheet=self.shared_sheet)
        self._bought = self._carried = self._adjusted = ""
        self.checkpoint = {}

    def cache_vitals(self, vitals: Vitals) -> None:
        self.cached_vitals = asdict(vitals)
        statements.update(self, "cached_vitals", "checkpoint", "checkpoint_before")

    @property
    def checkpoint_vitals(self) -> Vitals:
        return _VITALS.validate_python(self.checkpoint)

    def set_checkpoint(self, entry: LogEntry | None) -> None:
        """Before the newest entry has any events, or with None at the start. Saved with the vitals."""
        self.checkpoint, self.checkpoint_before = (self.cached_vitals, entry.pk) if entry else ({}, 0)


@cached(LRUCache(1024), key=lambda creature: creature._likeness, lock=Lock())
def _shared_sheet(creature: Creature) -> Sheet:
    return creature._work_out(replace(creature.build, points_received=0))


class _InPlay(CreatureManager[AnyCreature]):
    def get_queryset(self) -> models.QuerySet[AnyCreature]:
        return super().get_queryset().filter(IN_PLAY, is_monster=False)


class _NotDeleted(CreatureManager[AnyCreature]):
    def get_queryset(self) -> models.QuerySet[AnyCreature]:
        return super().get_queryset().filter(deleted_at=None, is_monster=False)


class Character(Creature):
    """A player's creature. Without an owner the GM plays it, perhaps for a guest."""

    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    # Plays it beside the owner until the game session ends.
    borrower = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="borrowed")
    guest_name = models.CharField(max_length=MAX_NAME, blank=True)
    claimable = models.BooleanField(default=False)
    approved = models.BooleanField(default=True)
    # Its first spells are those on the paper, and its starting gold is long spent.
    from_paper = models.BooleanField(default=False, db_default=False)
    archetype = models.CharField(max_length=20, blank=True)
    background = models.TextField(blank=True)
    personality = models.TextField(blank=True)
    epitaph = models.TextField(blank=True)
    portrait_version = models.UUIDField(null=True)
    # Hero points have been granted for starting at the first level, and for each up to the second.
    hero_start_level = models.PositiveIntegerField(null=True)
    hero_level = models.PositiveIntegerField(null=True)
    # How far the owner has read the news of awards.
    seen_entry = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")
    seen_level = models.PositiveIntegerField(default=0)

    # The first also serves `member.characters`.
    objects: ClassVar[CreatureManager[Self]] = _InPlay()
    with_retired: ClassVar[CreatureManager[Self]] = _NotDeleted()
    with_deleted: ClassVar[CreatureManager[Self]] = CreatureManager()

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])

    def forget_rows(self) -> None:
        super().forget_rows()
        self.background = self.personality = ""

    @property
    def player(self) -> Member | None:
        """Who speaks for it at the table."""
        return self.borrower or self.owner

    @property
    def player_name(self) -> str:
        return self.player.name if self.player else self.guest_name


class PrivateNotes(models.Model):
    """Kept apart, and by author, so that neither a GM nor a later owner ever receives them."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "author"], name="one_note_per_author")]

    def __str__(self) -> str:
        return f"Notes on {self.character_id}"

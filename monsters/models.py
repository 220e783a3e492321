import json
from collections.abc import Hashable, Iterable
from functools import cached_property
from hashlib import sha256
from threading import Lock

from cachetools import LRUCache, cached
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models.fields.json import KT
from django.urls import reverse

from accounts.models import SWEDISH
from campaign.fulltext import stored_words
from campaign.hidden import text_for
from campaign.models import Campaign
from characters.models import Creature
from monsters.remarks import Remark, load_remarks, stored_remarks
from rules.character.build import Build
from rules.monsters.bestiary import BestiaryEntry, bestiary
from rules.monsters.block import MAX_NAME, StatBlock
from rules.monsters.creature import MonsterSheet
from rules.monsters.fit import fitted
from rules.monsters.worth import worth_of
from rules.tables.book import Rulebook
from rules.text import Text

MAX_REF = 60
PROSE = ("description", "motive", "treasure")
"""The fields of a stat block that search reads."""
PROSE_COLUMNS = [KT(f"stored_block__{field}__{language}") for field in PROSE for language in ("sv", "en")]
MAX_STORED_POINTS = 2**31 - 1


def points_of(block: StatBlock, book: Rulebook) -> int:
    return min(worth_of(fitted(block, book)[0], book).points, MAX_STORED_POINTS)


class Named(models.Model):
    name_en = models.CharField(max_length=MAX_NAME, db_collation=SWEDISH)
    name_sv = models.CharField(max_length=MAX_NAME, db_collation=SWEDISH)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.name)

    @property
    def name(self) -> Text:
        return Text(self.name_en, self.name_sv)


class Conversion(models.Model):
    """One paste or upload, until the GM has chosen what to keep."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="conversions")
    source = models.CharField(max_length=255)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.source

    def get_absolute_url(self) -> str:
        return reverse("monsters:preview", args=[self.campaign_id, self.pk])


class Monster(Named):
    """A campaign's own sort of monster. While it belongs to a conversion it is a draft."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="monsters")
    stored_block = models.JSONField()
    # Like the names, copied from the block so that thousands can be searched and sorted.
    kind = models.CharField(max_length=20)
    points = models.PositiveIntegerField()
    original = models.TextField(blank=True)
    stored_remarks = models.JSONField(default=list)
    conversion = models.ForeignKey(Conversion, models.CASCADE, null=True, related_name="drafts")
    keep = models.BooleanField(default=True)
    version = models.PositiveIntegerField(default=1)
    removed = models.BooleanField(default=False)
    words = stored_words("name_sv", "name_en", *PROSE_COLUMNS)

    class Meta:
        indexes = [GinIndex(fields=["words"])]

    def get_absolute_url(self) -> str:
        return reverse("monsters:monster", args=[self.campaign_id, self.pk])

    @property
    def block(self) -> StatBlock:
        return StatBlock.model_validate(self.stored_block)

    @property
    def remarks(self) -> list[Remark]:
        return load_remarks(self.stored_remarks)

    def hold(self, block: StatBlock, book: Rulebook, remarks: Iterable[Remark] = ()) -> "Monster":
        self.stored_block = block.model_dump(mode="json")
        self.stored_remarks = stored_remarks(remarks)
        self.name_en, self.name_sv, self.kind = block.name.en, block.name.sv, block.kind
        self.points = points_of(block, book)
        return self


class Revelation(Named):
    """All that players ever get of a monster. It is a copy, so that later edits stay secret."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="revelations")
    ref = models.CharField(max_length=MAX_REF)
    description_en = models.TextField(blank=True)
    description_sv = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "ref"], name="revealed_once")]

    @property
    def description(self) -> Text:
        return Text(text_for(None, self.description_en), text_for(None, self.description_sv))


class Individual(Creature):
    """A monster in play. Its block is a copy, made when it was spawned from the entry `ref`."""

    ref = models.CharField(max_length=MAX_REF)
    stored_block = models.JSONField()
    number = models.PositiveIntegerField(default=0)
    is_npc = models.BooleanField(default=False)
    notes = models.TextField(blank=True)
    # One of `monsters.faces.ALL_EMBLEMS`, for a named one with a face of its own.
    emblem = models.CharField(max_length=30, blank=True, default="", db_default="")
    removed = models.BooleanField(default=False)

    sheet: MonsterSheet

    def get_absolute_url(self) -> str:
        return reverse("monsters:individual", args=[self.campaign_id, self.pk])

    @property
    def name_without_number(self) -> str:
        """A name that the GM has typed is kept whole."""
        return self.name.removesuffix(f" {self.number}")

    @property
    def is_numbered(self) -> bool:
        return self.name != self.name_without_number

    @property
    def sort(self) -> BestiaryEntry | None:
        """If it goes by the name that the included bestiary has for it."""
        if self.is_npc or not (entry := bestiary().get(self.ref)):
            return None
        name = entry.block.name if self.is_numbered else entry.alone
        return entry if self.name_without_number in (name.en, name.sv) else None

    @cached_property
    def block(self) -> StatBlock:
        return fitted(StatBlock.model_validate(self.stored_block), self.campaign.book)[0]

    @property
    def points(self) -> int:
        """As the bestiary counts them under today's rules."""
        return _points(self)

    @property
    def _likeness(self) -> Hashable:
        return super()._likeness, json.dumps(self.stored_block)

    def forget_rows(self) -> None:
        super().forget_rows()
        self.stored_block = {}

    def _work_out(self, build: Build) -> MonsterSheet:
        return MonsterSheet(self.block, self.campaign.book, build)


@cached(
    LRUCache(256),
    key=lambda each: (
        each.campaign_id,
        each.campaign.house_rules_version,
        sha256(json.dumps(each.stored_block).encode()).digest(),
    ),
    lock=Lock(),
)
def _points(individual: Individual) -> int:
    return points_of(individual.block, individual.campaign.book)


class PreparedEncounter(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prepared_encounters")
    name = models.CharField(max_length=MAX_NAME, db_collation=SWEDISH)
    notes = models.TextField(blank=True)
    individuals = models.ManyToManyField(Individual, related_name="prepared_encounters")
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("monsters:encounter", args=[self.campaign_id, self.pk])

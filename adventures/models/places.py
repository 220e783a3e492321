from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import SWEDISH
from campaign.change import CampaignChange
from campaign.models import Campaign, Consequence
from characters.models import Creature
from journal.models import MAX_TITLE, Page
from maps.models import Map
from monsters.models import PreparedEncounter
from rules.play.traps import TrapRule
from rules.underworld.level import Level


class Adventure(models.Model):
    """Its title and background are a page of the journal, as is each of its places."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="adventures")
    page = models.OneToOneField(Page, models.CASCADE, related_name="adventure")
    # It stands beside the stage, open at the current place or else at its background.
    is_running = models.BooleanField(default=False)
    current = models.ForeignKey("Place", models.SET_NULL, null=True, related_name="+")
    # A `rules.underworld.level.Level`, if the generator made it.
    stored_level = models.JSONField(null=True)

    class Meta:
        ordering = ["-is_running", "-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(is_running=True), name="one_adventure_runs"
            )
        ]

    def __str__(self) -> str:
        return self.page.title

    def get_absolute_url(self) -> str:
        return reverse("adventures:adventure", args=[self.campaign_id, self.pk])

    @property
    def level(self) -> Level | None:
        return Level.model_validate(self.stored_level) if self.stored_level else None


class Rest(models.TextChoices):
    NONE = "", _("No rest")
    SHORT = "short", _("Ten minutes' rest")
    NIGHT = "night", _("A night's sleep")


class Place(models.Model):
    """Its page's text is read aloud, and its GM's part holds the notes."""

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="places")
    page = models.OneToOneField(Page, models.CASCADE, related_name="place")
    position = models.PositiveIntegerField()
    visited = models.BooleanField(default=False)
    # After it, for the forecast.
    rest = models.CharField(max_length=10, choices=Rest, blank=True)
    # Its number in the adventure's level.
    room = models.PositiveSmallIntegerField(null=True)
    encounters = models.ManyToManyField(PreparedEncounter, related_name="+")
    handouts = models.ManyToManyField(Page, related_name="+")

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.page.title

    def get_absolute_url(self) -> str:
        return f"{self.adventure.get_absolute_url()}#page-{self.page_id}"


class TrapState(models.TextChoices):
    ARMED = "armed", pgettext_lazy("a trap", "Set")
    FOUND = "found", pgettext_lazy("a trap", "Found")
    SPRUNG = "sprung", pgettext_lazy("a trap", "Sprung")


class Trap(models.Model):
    place = models.ForeignKey(Place, models.CASCADE, related_name="traps")
    name = models.CharField(max_length=MAX_TITLE, db_collation=SWEDISH)
    stored = models.JSONField()
    state = models.CharField(max_length=10, choices=TrapState, default=TrapState.ARMED)
    # Until the GM has said what comes of it.
    stepped_on_by = models.ForeignKey(Creature, models.SET_NULL, null=True, related_name="+")
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def rule(self) -> TrapRule:
        return TrapRule.model_validate(self.stored)


class TrapSprung(Consequence):
    trap = models.ForeignKey(Trap, models.CASCADE, related_name="+")
    before = models.CharField(max_length=10, choices=TrapState)

    def __str__(self) -> str:
        return f"Trap {self.trap_id} sprung"

    def undo(self) -> None:
        Trap.objects.filter(pk=self.trap_id).update(state=self.before)
        super().undo()

    def after_undo(self, changing: CampaignChange) -> None:
        changing.notify("journal", "adventures")


class Spot(models.Model):
    """Where on a map a place lies, or else one of its traps."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    place = models.ForeignKey(Place, models.CASCADE, related_name="spots")
    trap = models.OneToOneField(Trap, models.CASCADE, null=True, related_name="spot")
    x = models.FloatField()
    y = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["place"], condition=Q(trap=None), name="one_spot_per_place")
        ]

    def __str__(self) -> str:
        return f"{self.place_id} at {self.x}, {self.y}"

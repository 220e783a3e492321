"""Fetching what a GM asks for, from their own campaign only."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.access import require_gm
from campaign.models import Member, Role
from characters.models import Character
from monsters.models import Conversion, Individual, Monster, PreparedEncounter
from rules.monsters.bestiary import bestiary
from rules.monsters.block import StatBlock
from rules.monsters.fit import fitted


@dataclass(frozen=True)
class Entry:
    """A sort of monster: the campaign's own, or one that comes with the game."""

    campaign_id: int
    ref: str
    """The row's id, or the key in the game's bestiary."""
    block: StatBlock
    row: Monster | None = None
    from_book: bool = False

    def get_absolute_url(self) -> str:
        return reverse("monsters:monster", args=[self.campaign_id, self.ref])

    @property
    def in_bestiary(self) -> bool:
        return not (self.row and (self.row.removed or self.row.conversion_id))


def entry_of(gm: Member, ref: str) -> Entry:
    campaign = require_gm(gm).campaign
    if included := bestiary().get(ref):
        return Entry(campaign.pk, ref, included.block, from_book=included.from_book)
    if not (ref.isascii() and ref.isdecimal() and len(ref) < 19):
        raise Http404
    row = monster_of(gm, int(ref))
    return Entry(campaign.pk, str(row.pk), fitted(row.block, campaign.book)[0], row)


def monster_of(gm: Member, monster_id: int) -> Monster:
    return get_object_or_404(require_gm(gm).campaign.monsters, pk=monster_id)


def saved_monsters(gm: Member) -> QuerySet[Monster]:
    return require_gm(gm).campaign.monsters.filter(conversion=None, removed=False)


def conversion_of(gm: Member, conversion_id: int) -> Conversion:
    return get_object_or_404(require_gm(gm).campaign.conversions, pk=conversion_id)


def encounter_of(gm: Member, encounter_id: int) -> PreparedEncounter:
    return get_object_or_404(require_gm(gm).campaign.prepared_encounters, pk=encounter_id)


def individuals_of(gm: Member) -> QuerySet[Individual]:
    return (
        Individual.objects.with_sheets().filter(campaign=require_gm(gm).campaign).select_related("campaign")
    )


def individual_of(gm: Member, individual_id: int) -> Individual:
    return get_object_or_404(individuals_of(gm), pk=individual_id)


def npcs_of(gm: Member) -> QuerySet[Individual]:
    return Individual.objects.filter(campaign=require_gm(gm).campaign_id, is_npc=True, removed=False)


def other_seats(gm: Member) -> QuerySet[Member]:
    """The same user's seats as GM of other campaigns."""
    seats = Member.objects.filter(user_id=gm.user_id, role=Role.GM).exclude(pk=gm.pk)
    return seats.select_related("campaign").order_by("campaign__name", "campaign_id")


@dataclass(frozen=True)
class Party:
    size: int
    points: int


def party_characters(gm: Member) -> QuerySet[Character]:
    return Character.objects.with_sheets().filter(campaign=gm.campaign, approved=True)


def party_of(gm: Member) -> Party:
    """The living characters who may join the table."""
    living = [each for each in party_characters(gm).prefetch_related(None) if not each.vitals.is_dead]
    return Party(len(living), sum(each.points_received for each in living))

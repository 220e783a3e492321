"""Erasing for good what has been deleted for too long to be restored."""

from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from campaign.change import locked
from campaign.models import Campaign, Undo
from campaign.models.campaigns import oldest_restorable
from campaign.quotas import measure_again
from characters.models import Character
from journal.actions import purge_deleted
from maps.actions.library import purge_deleted_maps
from people.pruning import prune
from rolls.models import Roll


@dataclass(frozen=True)
class Purged:
    campaigns: int
    characters: int
    pages: int


def purge() -> Purged:
    """Each goes in a transaction of its own, under its campaign's lock."""
    before = oldest_restorable()
    campaigns = Campaign.objects.filter(deleted_at__lt=before)
    characters = Character.with_deleted.filter(deleted_at__lt=before)
    erased_campaigns = erased_characters = 0
    for pk in list(campaigns.values_list("pk", flat=True)):
        with transaction.atomic():
            if campaign := campaigns.select_for_update().filter(pk=pk).first():
                campaign.delete()
                erased_campaigns += 1
    for pk, campaign_id in list(characters.values_list("pk", "campaign")):
        with locked(campaign_id):
            if character := characters.filter(pk=pk).first():
                _erase(character)
                measure_again([campaign_id])
                erased_characters += 1
    User.objects.exclude(stands_in_for="").filter(memberships=None).delete()
    prune()
    purge_deleted_maps(before)
    return Purged(erased_campaigns, erased_characters, purge_deleted(before))


def _erase(character: Character) -> None:
    """The log keeps its lines, which are also others' history. With one side gone, they stand for good."""
    character.history.unfiltered().update(undo=Undo.NOBODY)
    campaign = character.campaign
    if Roll.objects.filter(entry__creatures=character, scene=campaign.scene).exists():
        # Fate or the GM could else have a roll made again whose script names someone who is no more.
        campaign.scene += 1
        campaign.save(update_fields=["scene"])
    character.delete()

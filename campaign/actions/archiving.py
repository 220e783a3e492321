"""Archiving and deleting a campaign, and bringing it back."""

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from campaign.access import require_gm
from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, LogKind, Member, Role
from campaign.models.campaigns import oldest_restorable
from rules.text import Refused, Text


def archive(actor: Member, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        changing.campaign.archived_at = timezone.now()
        return _save(changing, Text("Archived the campaign", "Arkiverade kampanjen"))


def reopen(actor: Member, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token, even_archived=True) as changing:
        if not changing.campaign.archived_at:
            raise Refused(Text("The campaign is already open.", "Kampanjen är redan öppen."))
        changing.campaign.archived_at = None
        return _save(changing, Text("Reopened the campaign", "Öppnade kampanjen igen"))


def delete_campaign(actor: Member, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token, even_archived=True) as changing:
        changing.campaign.deleted_at, changing.campaign.creation_token = timezone.now(), None
        return _save(changing, Text("Deleted the campaign", "Tog bort kampanjen"))


def restorable_seats(user: User) -> QuerySet[Member]:
    """The user's seats as GM of deleted campaigns."""
    seats = Member.with_former.filter(user=user, role=Role.GM, left_at=None).select_related("campaign")
    return seats.filter(campaign__deleted_at__gt=oldest_restorable()).order_by("-campaign__deleted_at")


def restore_campaign(actor: Member, token: FormToken = None) -> LogEntry:
    with change(actor, token, even_archived=True, even_deleted=True) as changing:
        require_gm(changing.actor)
        if not changing.campaign.deleted_at:
            raise Refused(Text("The campaign is already restored.", "Kampanjen är redan återställd."))
        if not restorable_seats(changing.actor.user).filter(pk=actor.pk).exists():
            raise Http404
        changing.campaign.deleted_at = None
        return _save(changing, Text("Restored the campaign", "Återställde kampanjen"))


def _save(changing: CampaignChange, text: Text) -> LogEntry:
    changing.campaign.save(update_fields=["archived_at", "deleted_at", "creation_token"])
    changing.notify("campaign", "members")
    return changing.log(LogKind.SHELVING, text)

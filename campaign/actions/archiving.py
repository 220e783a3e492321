"""Archiving and deleting a campaign, and bringing it back."""

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from campaign.access import require_gm
from campaign.change import Deed, FormToken, change, gm_change
from campaign.models import LogEntry, Member, Role
from campaign.models.campaigns import oldest_restorable
from rules.text import Refused, Text


def archive(actor: Member, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as deed:
        deed.campaign.archived_at = timezone.now()
        return _save(deed, Text("Archived the campaign", "Arkiverade kampanjen"))


def reopen(actor: Member, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token, even_archived=True) as deed:
        if not deed.campaign.archived_at:
            raise Refused(Text("The campaign is already open.", "Kampanjen är redan öppen."))
        deed.campaign.archived_at = None
        return _save(deed, Text("Reopened the campaign", "Öppnade kampanjen igen"))


def delete_campaign(actor: Member, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token, even_archived=True) as deed:
        deed.campaign.deleted_at, deed.campaign.creation_token = timezone.now(), None
        return _save(deed, Text("Deleted the campaign", "Tog bort kampanjen"))


def restorable_seats(user: User) -> QuerySet[Member]:
    """The user's seats as GM of deleted campaigns."""
    seats = Member.with_former.filter(user=user, role=Role.GM, left_at=None).select_related("campaign")
    return seats.filter(campaign__deleted_at__gt=oldest_restorable()).order_by("-campaign__deleted_at")


def restore_campaign(actor: Member, token: FormToken = None) -> LogEntry:
    with change(actor, token, even_archived=True, even_deleted=True) as deed:
        require_gm(deed.actor)
        if not deed.campaign.deleted_at:
            raise Refused(Text("The campaign is already restored.", "Kampanjen är redan återställd."))
        if not restorable_seats(deed.actor.user).filter(pk=actor.pk).exists():
            raise Http404
        deed.campaign.deleted_at = None
        return _save(deed, Text("Restored the campaign", "Återställde kampanjen"))


def _save(deed: Deed, text: Text) -> LogEntry:
    deed.campaign.save(update_fields=["archived_at", "deleted_at", "creation_token"])
    deed.touch("campaign", "members")
    return deed.log("shelving", text)

"""Fetch and authorise in one call. To an outsider a campaign does not exist; a member gets a 403."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.models import Member


def member_of(request: HttpRequest, campaign_id: int) -> Member:
    members = Member.objects.select_related("campaign", "user")
    return get_object_or_404(members, campaign_id=campaign_id, user_id=request.user.pk)


def gm_of(request: HttpRequest, campaign_id: int) -> Member:
    return require_gm(member_of(request, campaign_id))


def require_gm(member: Member) -> Member:
    if not member.is_gm:
        raise PermissionDenied(_("Only a game master may do this."))
    return member


def require_player(member: Member) -> Member:
    """A player or a GM."""
    if member.is_spectator:
        raise PermissionDenied(_("Spectators only watch."))
    return member

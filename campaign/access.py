"""Fetch and authorise in one call. To an outsider a campaign does not exist; a member gets a 403."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign import loaders
from campaign.models import Member, Role

_VIEWED = "viewed_member_in_{}"


def member_of(request: HttpRequest, campaign_id: int) -> Member:
    return seen_as(request, own_seat(request, campaign_id))


def own_seat(request: HttpRequest, campaign_id: int) -> Member:
    """Even while the user views the campaign as someone else. Pages want `member_of`."""
    return loaders.member_by_user.get_or_404(campaign_id, request.user.pk)


def seen_as(request: HttpRequest, seat: Member) -> Member:
    """The user's own seat, or the member whom a GM has chosen to view the campaign as."""
    request.in_archived_campaign = bool(seat.campaign.archived_at)  # type: ignore[attr-defined]
    viewed_id = request.session.get(_VIEWED.format(seat.campaign_id))
    viewed = viewable_by(seat).filter(pk=viewed_id).first() if viewed_id and seat.is_gm else None
    if not viewed:
        return seat
    viewed.viewed_by = seat
    request.viewing_as = viewed  # type: ignore[attr-defined]  # For the banner, also on an error page.
    return viewed if request.method in ("GET", "HEAD") else require_in_person(viewed)


def viewable_by(gm: Member) -> QuerySet[Member]:
    return gm.campaign.members.exclude(role=Role.GM).select_related("user").order_by("user__username")


def set_viewed(request: HttpRequest, campaign_id: int, member: Member | None) -> None:
    request.session[_VIEWED.format(campaign_id)] = member and member.pk


def require_in_person(member: Member) -> Member:
    if member.viewed_by:
        raise PermissionDenied(_("Nothing can be changed while you view the campaign as someone else."))
    return member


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

"""Inviting people, and their joining."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from campaign.access import require_gm
from campaign.change import FormToken, change, gm_change, locked
from campaign.models import Invitation, LogEntry, LogKind, Member
from campaign.models.members import ROLE_NAMES
from rules.text import Refused, Text

SEAT_LINK_LASTS = timedelta(days=30)


def standing_invitations(gm: Member) -> QuerySet[Invitation]:
    """Those that are neither revoked nor expired."""
    return require_gm(gm).campaign.invitations.filter(revoked=False, expires_at__gt=timezone.now())


def invite(
    actor: Member, role: str, days: int, token: FormToken = None, *, on_stage: bool = False
) -> Invitation:
    with gm_change(actor, token) as changing:
        text = Text("Made an invitation to join as a {role}", "Skapade en inbjudan som {role}")
        changing.log(LogKind.INVITATION, text.format(role=ROLE_NAMES[role]), secret=True)
        changing.notify("invitations", secret=True)
        return changing.campaign.invitations.create(
            role=role, expires_at=timezone.now() + timedelta(days=days), on_stage=on_stage
        )


def take_off_stage(actor: Member, token: FormToken = None) -> None:
    """The link goes on working."""
    with gm_change(actor, token) as changing:
        changing.campaign.invitations.update(on_stage=False)
        changing.notify("invitations", "table", secret=True)


def invite_to_seat(actor: Member, member_id: int, token: FormToken = None) -> Invitation:
    """It replaces any earlier link to the seat."""
    with gm_change(actor, token) as changing:
        seat = get_object_or_404(changing.campaign.members, pk=member_id)
        if not seat.is_unclaimed:
            raise Refused(Text("That seat is already taken.", "Den platsen är redan tagen."))
        changing.campaign.invitations.filter(seat=seat).update(revoked=True)
        text = Text("Made a link to the seat of", "Skapade en länk till platsen för")
        changing.log(LogKind.INVITATION, text, secret=True, subject=seat)
        changing.notify("invitations", secret=True)
        expires_at = timezone.now() + SEAT_LINK_LASTS
        return changing.campaign.invitations.create(role=seat.role, seat=seat, expires_at=expires_at)


def revoke(actor: Member, invitation_id: int, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        invitation = get_object_or_404(changing.campaign.invitations, pk=invitation_id)
        invitation.revoked = True
        invitation.save(update_fields=["revoked"])
        changing.notify("invitations", "table", secret=True)
        return changing.log(
            LogKind.INVITATION, Text("Revoked an invitation", "Återkallade en inbjudan"), secret=True
        )


def join(user: User, invitation: Invitation) -> Member:
    """Someone who is a member already keeps their role."""
    with locked(invitation.campaign_id) as campaign:
        if invitation.seat_id:
            return _claim(user, invitation)
        if member := campaign.members.filter(user=user).first():
            return member
        _check_open(invitation)
        # Someone who comes back gets their old seat, and so their part in history.
        seat = {"role": invitation.role, "left_at": None}
        member, _is_new = Member.with_former.update_or_create(campaign=campaign, user=user, defaults=seat)
        with change(member) as changing:
            text = Text("Joined as a {role}", "Gick med som {role}")
            changing.log(LogKind.JOINED, text.format(role=ROLE_NAMES[member.role]))
            changing.notify("members")
        return member


def _claim(user: User, invitation: Invitation) -> Member:
    _check_open(invitation)
    if Member.with_former.filter(campaign=invitation.campaign_id, user=user).exists():
        raise Refused(
            Text(
                "This account has or has had another seat in the campaign. Sign out and use another one.",
                "Kontot har eller har haft en annan plats i kampanjen. Logga ut och använd ett annat.",
            )
        )
    seat = get_object_or_404(invitation.campaign.members, pk=invitation.seat_id)
    stand_in, seat.user = seat.user, user
    seat.save(update_fields=["user"])
    stand_in.delete()
    Invitation.objects.filter(seat=seat).update(revoked=True)
    with change(seat) as changing:
        changing.log(LogKind.JOINED, Text("Took their seat again", "Tog sin plats igen"))
        changing.notify("members", "party")
    return seat


def join_as_newcomer(sign_up: Callable[[], User], invitation: Invitation) -> Member:
    """The account is made only while the invitation holds."""
    with locked(invitation.campaign_id):
        _check_open(invitation)
        return join(sign_up(), invitation)


def _check_open(invitation: Invitation) -> None:
    invitation.refresh_from_db()
    if not invitation.is_open:
        raise Refused(Text("The invitation is no longer valid.", "Inbjudan gäller inte längre."))

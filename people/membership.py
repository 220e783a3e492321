"""Leaving, removing and changing roles. All of it works in an archived campaign too."""

from enum import StrEnum

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, LogKind, Member, Role
from campaign.models.members import ROLE_NAMES
from characters.creation.actions import hand_to
from characters.creation.loans import end_loan
from journal.models import Page
from people.hall import lay_to_rest
from rules.text import Refused, Text
from sessions.models import CalendarFeed

_BY_RANK: tuple[str, ...] = (Role.SPECTATOR, Role.PLAYER, Role.GM)


class Orphans(StrEnum):
    """What becomes of the characters that someone leaves behind, if no other member gets them."""

    TO_THE_GM = "gm"
    FREE_TO_CLAIM = "free"
    TO_THE_HALL = "hall"


def is_only_gm(member: Member) -> bool:
    gms = member.campaign.members.filter(role=Role.GM, user__stands_in_for="")
    return member.is_gm and not gms.exclude(pk=member.pk).exists()


def leave(actor: Member, token: FormToken = None) -> LogEntry:
    with change(actor, token, even_archived=True) as changing:
        _keep_a_gm(changing.actor)
        return walk_out(changing)


def walk_out(changing: CampaignChange) -> LogEntry:
    """The caller sees to it that a GM remains."""
    _unseat(changing, changing.actor, Orphans.TO_THE_GM)
    return changing.log(LogKind.LEFT, Text("Left the campaign", "Lämnade kampanjen"))


def remove(
    actor: Member, member_id: int, characters: Orphans | int = Orphans.TO_THE_GM, token: FormToken = None
) -> LogEntry:
    """`characters` may be the id of the member who gets them."""
    with gm_change(actor, token, even_archived=True) as changing:
        member = _another(changing, member_id)
        if isinstance(characters, Orphans):
            _unseat(changing, member, characters)
        else:
            heirs = changing.campaign.members.exclude(role=Role.SPECTATOR).exclude(pk=member.pk)
            _unseat(changing, member, get_object_or_404(heirs, pk=characters))
        # Any link would do for a new account, so barring the old one is not enough.
        _revoke_links(changing, *_BY_RANK)
        return changing.log(LogKind.REMOVED, Text("Removed", "Tog bort"), subject=member)


def change_role(actor: Member, member_id: int, role: str, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token, even_archived=True) as changing:
        member = get_object_or_404(changing.campaign.members, pk=member_id)
        if member.role == role:
            raise Refused(Text("That is their role already.", "Det är redan deltagarens roll."))
        _keep_a_gm(member)
        _set_role(changing, member, role)
        text = Text("Gave the role of {role} to", "Gav rollen som {role} till").format(role=ROLE_NAMES[role])
        return changing.log(LogKind.ROLE, text, subject=member)


def hand_over(actor: Member, member_id: int, token: FormToken = None) -> LogEntry:
    """The actor stays on as a player."""
    with gm_change(actor, token, even_archived=True) as changing:
        member = _another(changing, member_id)
        if member.is_unclaimed:
            raise Refused(Text("Nobody has taken that seat yet.", "Ingen har tagit den platsen än."))
        _set_role(changing, member, Role.GM)
        _set_role(changing, changing.actor, Role.PLAYER)
        text = Text("Handed the campaign over to", "Lämnade över kampanjen till")
        return changing.log(LogKind.ROLE, text, subject=member)


def _another(changing: CampaignChange, member_id: int) -> Member:
    if member_id == changing.actor.pk:
        raise Refused(Text("Choose someone other than yourself.", "Välj någon annan än dig själv."))
    return get_object_or_404(changing.campaign.members, pk=member_id)


def _keep_a_gm(stepping_down: Member) -> None:
    if is_only_gm(stepping_down):
        raise Refused(
            Text(
                "A campaign always has a GM. Hand it over to someone first, or delete it.",
                "En kampanj har alltid en spelledare. Lämna över den till någon först, eller ta bort den.",
            )
        )


def _set_role(changing: CampaignChange, member: Member, role: str) -> None:
    rank = _BY_RANK.index(role)
    if rank < _BY_RANK.index(member.role):
        # Or they could leave, and come back in their old role.
        _revoke_links(changing, *_BY_RANK[rank + 1 :])
    if role == Role.SPECTATOR:
        _release_characters(changing, member, Orphans.TO_THE_GM)
    member.role = role
    member.save(update_fields=["role"])
    changing.notify("members", "campaign")


def _unseat(changing: CampaignChange, member: Member, characters: Orphans | Member) -> None:
    _release_characters(changing, member, characters)
    if member.is_gm:
        _revoke_links(changing, Role.GM)
    # While they are away no GM can see these ticks, and so none could take them back.
    Page.readers.through.objects.filter(member=member).delete()
    CalendarFeed.objects.filter(member=member).delete()
    member.left_at = timezone.now()
    member.save(update_fields=["left_at"])
    changing.notify("members", "campaign")


def _release_characters(changing: CampaignChange, member: Member, to: Orphans | Member) -> None:
    member.uploads.all().delete()
    member.successions.all().delete()
    for character in member.borrowed.all():
        end_loan(changing, character)
    for character in member.characters.all():
        if to == Orphans.TO_THE_HALL:
            lay_to_rest(changing, character)
        elif isinstance(to, Member):
            hand_to(changing, character, to)
        else:
            hand_to(changing, character, None, claimable=to == Orphans.FREE_TO_CLAIM)


def _revoke_links(changing: CampaignChange, *roles: str) -> None:
    changing.campaign.invitations.filter(role__in=roles).update(revoked=True)

"""Deleting an account."""

from django.db import transaction

from accounts.actions import anonymise
from accounts.models import User
from campaign.actions.archiving import delete_campaign
from campaign.change import change
from campaign.models import Campaign, Member
from characters.models import PrivateNotes
from people.membership import is_only_gm, walk_out
from rules.text import Refused, Text


def _is_alone(member: Member) -> bool:
    return member.campaign.members.count() == 1


def campaigns_that_need(user: User) -> list[Campaign]:
    """Where the user is the only GM of other people."""
    return [seat.campaign for seat in user.memberships.all() if is_only_gm(seat) and not _is_alone(seat)]


@transaction.atomic
def delete_account(user: User) -> None:
    """A campaign with nobody else in it is deleted too."""
    # In the order of their ids, so that two who go at once cannot each hold a lock that the other needs.
    for seat in Member.with_former.filter(user=user, left_at=None).order_by("campaign_id"):
        _give_up(seat)
    PrivateNotes.objects.filter(author__user=user).delete()
    anonymise(user)


def _give_up(seat: Member) -> None:
    with change(seat, even_archived=True, even_deleted=True) as changing:
        if not changing.campaign.deleted_at and is_only_gm(changing.actor):
            if not _is_alone(changing.actor):
                reason = Text(
                    "You are the only GM of {campaign}. Hand it over or delete it first.",
                    "Du är ensam spelledare i {campaign}. Lämna över eller ta bort kampanjen först.",
                )
                raise Refused(reason.format(campaign=changing.campaign.name))
            delete_campaign(changing.actor)
            changing.campaign.refresh_from_db()
        walk_out(changing)

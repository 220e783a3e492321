"""Whose sheets a member may read, for what is gathered from many characters at once."""

from campaign.models import Member
from characters.access import Right, right_to
from characters.models import Character


def readable_ids(member: Member) -> set[int]:
    """Of the characters in play and in the hall of memory."""
    characters = Character.with_retired.filter(campaign=member.campaign_id).only("owner", "borrower")
    return {each.pk for each in characters if right_to(member, each) >= Right.READ}

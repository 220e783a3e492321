"""Who has the table open. Each process vouches for the members behind its own sockets."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.change import change
from campaign.models import Member
from sessions.models import Presence
from sessions.play.table_state import PRESENT_FOR

RENEWED_EVERY = timedelta(seconds=30)


def arrive(member_id: int) -> None:
    """Only one who was not here is news to the others."""
    now = timezone.now()
    if not Presence.objects.filter(member=member_id, seen_at__gt=now - PRESENT_FOR).update(seen_at=now):
        with change(
            get_object_or_404(Member, pk=member_id), even_archived=True, is_counted=False
        ) as changing:
            Presence.objects.update_or_create(member=changing.actor, defaults={"seen_at": now})
            changing.notify("presence")


def renew(member_ids: Collection[int]) -> None:
    Presence.objects.filter(member__in=member_ids).update(seen_at=timezone.now())


def present_in(campaign_ids: Collection[int]) -> defaultdict[int, set[int]]:
    """The members' ids, by campaign."""
    recent = Presence.objects.filter(
        member__campaign__in=campaign_ids, seen_at__gt=timezone.now() - PRESENT_FOR
    )
    found: defaultdict[int, set[int]] = defaultdict(set)
    for campaign_id, member_id in recent.values_list("member__campaign", "member"):
        found[campaign_id].add(member_id)
    return found

"""Reading a campaign as of one moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.shortcuts import get_object_or_404

from campaign.models import Member


@contextmanager
def one_moment() -> Iterator[None]:
    """All that is read in the block is as of one moment. It takes no lock: play goes on."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic():
        if is_outermost:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


@contextmanager
def snapshot(member: Member) -> Iterator[Member]:
    """The member, and all that is read in the block, as of `one_moment`."""
    with one_moment():
        current = get_object_or_404(Member.objects.select_related("campaign", "user"), pk=member.pk)
        current.viewed_by = member.viewed_by
        yield current

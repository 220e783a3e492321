"""Dropping the bookkeeping that has done its job."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Tally
from campaign.actions.tvs import CODE_LASTS
from campaign.models import Tv, UsedToken

# How long a retry is known for one. No page or bot waits as long to try again.
TOKENS_KEPT = timedelta(days=30)


def prune() -> None:
    now = timezone.now()
    UsedToken.objects.filter(used_at__lt=now - TOKENS_KEPT).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    Tv.objects.filter(paired_by=None, since__lt=now - CODE_LASTS).delete()
    Tally.objects.filter(ends_at__lt=now).delete()

"""Taking back from the players something that they have been shown."""

from django.db.models import Q

from campaign.change import CampaignChange
from campaign.models import LogEntry


def withdraw(changing: CampaignChange, entry: LogEntry) -> None:
    """Make the entry the GMs' alone, and with it any reversal, which repeats its words."""
    entry.secret, entry.confidant = True, None
    LogEntry.objects.unfiltered().filter(Q(pk=entry.pk) | Q(reverses=entry)).update(
        secret=True, confidant=None
    )
    changing.notify("table")

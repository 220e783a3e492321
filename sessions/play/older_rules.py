"""Rolls that were stored under rules that have since changed."""

from django.db.models import F, Q

from campaign.models import Campaign
from rolls.models import Roll
from rules.play.scripts import CHANGED_SINCE_FIRST_RULES


def close_to_fate(campaign: Campaign) -> None:
    """They stay behind in a scene of their own. All others come along to the next."""
    script = "entry__play__script"
    outdated = Q(**{f"{script}__kind__in": CHANGED_SINCE_FIRST_RULES}) & ~Q(**{f"{script}__has_key": "rules"})
    still_open = Roll.objects.filter(entry__campaign=campaign, scene=campaign.scene)
    closing = still_open.filter(outdated).exclude(step="")
    if closing.exists():
        still_open.exclude(pk__in=closing.values("pk")).update(scene=F("scene") + 1)
        campaign.scene += 1
        campaign.save(update_fields=["scene"])

"""What an account keeps on the server. `campaign.quotas` holds it to the limits."""

from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Sum
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts.models import User

AS_ANNOTATIONS = {
    "campaign_count": Count("owned_campaigns"),
    "stored_bytes": Sum("owned_campaigns__stored_bytes", default=0),
}


class Usage(NamedTuple):
    """Deleted campaigns count until they are erased."""

    campaigns: int
    bytes: int

    @property
    def campaigns_in_words(self) -> str:
        return _("%(used)s of %(limit)s") % {"used": self.campaigns, "limit": settings.CAMPAIGNS_PER_ACCOUNT}

    @property
    def storage_in_words(self) -> str:
        used = number_format(round(self.bytes / 10**6, 1), int(self.bytes < 10**7), force_grouping=True)
        limit = number_format(settings.STORAGE_BYTES // 10**6, force_grouping=True)
        return _("%(used)s of %(limit)s MB") % {"used": used, "limit": limit}


def usage_of(user: User) -> Usage:
    return Usage(*User.objects.filter(pk=user.pk).aggregate(**AS_ANNOTATIONS).values())

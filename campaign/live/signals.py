"""What is sent through PostgreSQL when a campaign changes."""

import json
from dataclasses import asdict, dataclass

from django.db import connection

from accounts.models import User
from campaign.models import Campaign

CHANNEL = "dunkel_changes"
_MAX_TOPICS = 100  # NOTIFY carries at most 8,000 bytes.


@dataclass(frozen=True)
class Signal:
    campaign_id: int
    gm_revision: int
    public_revision: int
    topics: list[str]
    secret_topics: list[str]

    def for_viewer(self, is_gm: bool) -> dict[str, object] | None:
        if is_gm:
            return {"revision": self.gm_revision, "topics": self.topics + self.secret_topics}
        return {"revision": self.public_revision, "topics": self.topics} if self.topics else None


def announce(campaign: Campaign, topics: set[str], secret_topics: set[str]) -> None:
    """Call with the campaign locked. PostgreSQL delivers the signal at the commit, or never."""
    campaign.gm_revision += 1
    campaign.public_revision += bool(topics)
    campaign.save(update_fields=["gm_revision", "public_revision"])
    _send(
        Signal(
            campaign.pk,
            campaign.gm_revision,
            campaign.public_revision,
            _listed(topics),
            _listed(secret_topics),
        )
    )


def after_signing_out(user: User | None, **_signal: object) -> None:
    """A signal without topics has the sockets check again who they are open for."""
    if user:
        for campaign_id in user.memberships.values_list("campaign", flat=True):
            _send(Signal(campaign_id, 0, 0, [], []))


def _send(signal: Signal) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(asdict(signal))])


def _listed(topics: set[str]) -> list[str]:
    return sorted(topics) if len(topics) <= _MAX_TOPICS else ["campaign"]

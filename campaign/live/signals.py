"""What is sent through PostgreSQL when a campaign changes."""

import json
from dataclasses import dataclass

from accounts.models import User
from campaign import prepared
from campaign.models import Campaign

CHANNEL = "dunkel_changes"
_MAX_TOPICS = 100  # NOTIFY carries at most 8,000 bytes.
_ANNOUNCE = f"""
    UPDATE campaign_campaign
    SET gm_revision = $2, public_revision = $3, gm_redrawn_at = $4, public_redrawn_at = $5
    WHERE id = $1 RETURNING pg_notify('{CHANNEL}', $6)
"""


@dataclass(frozen=True)
class Signal:
    campaign_id: int
    gm_revision: int
    public_revision: int
    topics: list[str]
    secret_topics: list[str]

    @property
    def payload(self) -> str:
        return json.dumps(vars(self))

    def for_viewer(self, is_gm: bool) -> dict[str, object] | None:
        if is_gm:
            return {"revision": self.gm_revision, "topics": self.topics + self.secret_topics}
        return {"revision": self.public_revision, "topics": self.topics} if self.topics else None


def announce(
    campaign: Campaign, topics: set[str], secret_topics: set[str], *, only_cards: bool = False
) -> None:
    """Call with the campaign locked. PostgreSQL delivers the signal at the commit, or never."""
    campaign.gm_revision += 1
    campaign.public_revision += bool(topics)
    if not only_cards:
        campaign.gm_redrawn_at = campaign.gm_revision
        campaign.public_redrawn_at = campaign.public_revision if topics else campaign.public_redrawn_at
    redrawn = campaign.gm_redrawn_at, campaign.public_redrawn_at
    revisions = campaign.gm_revision, campaign.public_revision
    signal = Signal(campaign.pk, *revisions, _listed(topics), _listed(secret_topics))
    prepared.run(_ANNOUNCE, campaign.pk, *revisions, *redrawn, signal.payload)


def check_sockets_of(user: User | None, **_signal: object) -> None:
    """A signal without topics has the sockets check again who they are open for."""
    if user:
        for campaign_id in user.memberships.values_list("campaign", flat=True):
            prepared.run("SELECT pg_notify($1, $2)", CHANNEL, Signal(campaign_id, 0, 0, [], []).payload)


def _listed(topics: set[str]) -> list[str]:
    return sorted(topics) if len(topics) <= _MAX_TOPICS else ["campaign"]

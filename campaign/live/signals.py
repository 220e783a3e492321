"""What is sent through PostgreSQL when a campaign changes: what changed and for whom, but never how."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from django.db.models import F

from accounts.models import User
from campaign.models import Campaign, Member
from common import statements

CHANNEL = "dunkel_changes"
EVERYTHING = "campaign"
"""The topic that every page watches."""
_MAX_PAYLOAD = 7_900  # NOTIFY carries less than 8,000 bytes.
_ANNOUNCE = f"""
    UPDATE campaign_campaign SET change_count = $2, gm_revision = $3, public_revision = $4, stored_bytes = $6
    WHERE id = $1 RETURNING pg_notify('{CHANNEL}', $5)
"""


@dataclass
class Topics:
    """What a change touches, by who may know of it."""

    for_all: set[str] = field(default_factory=set)
    for_gms: set[str] = field(default_factory=set)
    by_member: defaultdict[int, set[str]] = field(default_factory=lambda: defaultdict(set))

    def __bool__(self) -> bool:
        return bool(self.for_all or self.for_gms or self.by_member)


@dataclass(frozen=True)
class Signal:
    """One with no `change_count` says only that sockets must check everything again."""

    campaign_id: int
    change_count: int = 0
    gm_revision: int = 0
    public_revision: int = 0
    for_all: list[str] = field(default_factory=list)
    for_gms: list[str] = field(default_factory=list)
    by_member: list[tuple[int, int, list[str]]] = field(default_factory=list)
    """A member's id, private revision and topics."""

    @property
    def payload(self) -> str:
        payload = json.dumps(vars(self))
        return payload if len(payload) <= _MAX_PAYLOAD else Signal(self.campaign_id).payload

    @property
    def topics(self) -> set[str]:
        return {*self.for_all, *self.for_gms, *(topic for *_, own in self.by_member for topic in own)}

    def tell(self, member: Member) -> dict[str, object] | None:
        """Bring the member's revision up to date, and give what their page is to hear, if anything."""
        topics = {*self.for_all, *(self.for_gms if member.is_gm else ())}
        for member_id, revision, own in self.by_member:
            if member_id == member.pk and not member.viewed_by:
                member.private_revision = revision
                topics.update(own)
        if member.viewed_by and self.for_gms:
            topics.add(EVERYTHING)
        member.campaign.gm_revision, member.campaign.public_revision = self.gm_revision, self.public_revision
        return {"revision": member.revision, "topics": sorted(topics)} if topics else None


@dataclass(frozen=True)
class Ping:
    """Somebody points at a map. It is not stored, so it travels whole."""

    campaign_id: int
    map_id: int
    x: float
    y: float
    by: str
    gathers: bool
    """All screens go there."""

    def send(self) -> None:
        statements.run("SELECT pg_notify($1, $2)", CHANNEL, json.dumps(vars(self)))


def heard(payload: str) -> Signal | Ping:
    fields = json.loads(payload)
    return Ping(**fields) if "map_id" in fields else Signal(**fields)


def announce(campaign: Campaign, topics: Topics) -> None:
    """Call with the campaign locked. PostgreSQL delivers the signal at the commit, or never."""
    campaign.change_count += 1
    campaign.gm_revision += bool(topics.for_all or topics.for_gms)
    campaign.public_revision += bool(topics.for_all)
    revisions = _count_privately(topics.by_member.keys(), by_one=not topics.for_all)
    by_member = [(pk, revision, sorted(topics.by_member[pk])) for pk, revision in revisions]
    counts = campaign.change_count, campaign.gm_revision, campaign.public_revision
    signal = Signal(campaign.pk, *counts, sorted(topics.for_all), sorted(topics.for_gms), by_member)
    statements.run(_ANNOUNCE, campaign.pk, *counts, signal.payload, campaign.stored_bytes)


def _count_privately(member_ids: Collection[int], *, by_one: bool) -> Iterable[tuple[int, int]]:
    """A change counts once for each member, so not here too if it counted for all."""
    if not member_ids:
        return ()
    members = Member.with_former.filter(pk__in=member_ids)
    if by_one:
        members.update(private_revision=F("private_revision") + 1)
    return members.values_list("pk", "private_revision")


def check_sockets_of(user: User | None, **_signal: object) -> None:
    if user:
        for campaign_id in user.memberships.values_list("campaign", flat=True):
            statements.run("SELECT pg_notify($1, $2)", CHANNEL, Signal(campaign_id).payload)

"""The played game sessions, from the first."""

from django.db.models import QuerySet
from django.urls import reverse

from campaign.models import Member
from sessions.models import GameSession

SESSIONS_AT_ONCE = 20


def played_sessions(member: Member) -> QuerySet[GameSession]:
    return member.campaign.game_sessions.filter(started_at__isnull=False).order_by("started_at", "id")


def chronicle_url(member: Member, session: GameSession) -> str:
    earlier = played_sessions(member).filter(started_at__lt=session.started_at).count()
    index = reverse("journal:chronicle", args=[member.campaign_id])
    return f"{index}?page={earlier // SESSIONS_AT_ONCE + 1}#session-{session.pk}"

from datetime import datetime
from typing import Literal, Self

from django.http import HttpRequest
from pydantic import Field

from accounts.addresses import site_url
from campaign import models
from campaign.hidden import text_for
from exchange.api.fields import Role, Shown, Words
from journal.sight import LinkVisibility
from rules.options import Options
from sessions import models as session_models


class Account(Shown):
    name: str
    token_name: str
    read_only: bool


class Campaign(Shown):
    id: int
    name: str
    description: str
    options: Options
    archived: bool
    in_session: bool
    day: int
    member_id: int = Field(description="Your own seat.")
    role: Role = Field(description="Your own role.")
    revision: int = Field(description="It grows with every change that you may see: poll this.")

    @classmethod
    def of(cls, member: models.Member) -> Self:
        campaign = member.campaign
        return cls(
            id=campaign.pk,
            name=campaign.name,
            description=text_for(member, campaign.description),
            options=campaign.options,
            archived=bool(campaign.archived_at),
            in_session=campaign.in_session,
            day=campaign.day,
            member_id=member.pk,
            role=member.role,
            revision=member.revision,
        )


class Member(Shown):
    id: int
    name: str
    role: Role


class Invitation(Shown):
    id: int
    role: Role
    code: str
    url: str
    expires_at: datetime

    @classmethod
    def of(cls, request: HttpRequest, row: models.Invitation) -> Self:
        url = site_url(request) + row.get_absolute_url()
        return cls(id=row.pk, role=row.role, code=row.code, url=url, expires_at=row.expires_at)


class LogEntry(Shown):
    id: int
    kind: str
    text: Words
    reason: str
    actor: str
    at: datetime
    secret: bool
    undone: bool

    @classmethod
    def of(cls, entry: models.LogEntry) -> Self:
        return cls(
            id=entry.pk,
            kind=entry.kind,
            text=entry.text,
            reason=entry.reason,
            actor=entry.actor.name,
            at=entry.created_at,
            secret=entry.secret,
            undone=entry.is_reversed,
        )


class Undone(Shown):
    entries: list[LogEntry] = Field(description="One reversal for each entry that was undone.")


class Answer(Shown):
    member_id: int
    reply: Literal["yes", "maybe", "no"]


class GameSession(Shown):
    id: int
    name: Words
    number: int | None
    state: Literal["planned", "cancelled", "running", "ended"]
    scheduled_at: datetime | None
    hours: int
    place: str
    started_at: datetime | None
    ended_at: datetime | None
    recap: str = Field(description="In Markdown.")
    answers: list[Answer]

    @classmethod
    def of(
        cls, row: session_models.GameSession, answers: list[session_models.Answer], sight: LinkVisibility
    ) -> Self:
        unplayed = "cancelled" if row.cancelled else "planned"
        known = {
            "state": "ended" if row.ended_at else "running" if row.started_at else unplayed,
            "recap": sight.text(row.recap),
            "answers": [each for each in answers if each.session_id == row.pk],
        }
        return cls.model_validate(
            {name: getattr(row, name) for name in cls.model_fields if name not in known} | known
        )

"""A campaign's game sessions as one member meets them, in a fixed number of queries."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from campaign.models import Member, Role
from sessions.models import Answer, GameSession, WrapUp


def answers_to(sessions: list[GameSession]) -> QuerySet[Answer]:
    """Those that were given for the present time, by members who may still answer."""
    standing = Answer.objects.filter(session__in=sessions, given_for=F("session__scheduled_at"))
    members = Member.objects.filter(campaign__in={session.campaign_id for session in sessions})
    standing = standing.filter(member__in=members.exclude(role=Role.SPECTATOR))
    return standing.select_related("member__user").order_by("member__user__username")


@dataclass(frozen=True)
class SessionWithAnswers:
    session: GameSession
    answers: list[Answer]

    def reply_of(self, member: Member) -> str:
        return next((answer.reply for answer in self.answers if answer.member_id == member.pk), "")

    def names(self, reply: str) -> list[str]:
        return [answer.member.name for answer in self.answers if answer.reply == reply]


class Agenda:
    """Unless `whole`, it leaves out what is settled, except the latest recap."""

    def __init__(self, member: Member, *, whole: bool = False) -> None:
        self.member = member
        own = GameSession.objects.standing().filter(campaign=member.campaign_id)
        is_wrapped_up = Exists(WrapUp.objects.filter(session=OuterRef("pk"), void=False))
        sessions = own.annotate(is_wrapped_up=is_wrapped_up)  # type: ignore[no-redef]
        if whole:
            sessions = sessions.defer("recap")
        else:
            told = own.exclude(recap="").order_by("-started_at", "-id").values("pk")[:1]
            sessions = sessions.filter(Q(is_wrapped_up=False) | Q(pk=Subquery(told)))
        self._sessions = sorted(sessions, key=lambda session: (session.when, session.pk))

    @property
    def running(self) -> GameSession | None:
        return next((each for each in self._sessions if each.started_at and not each.ended_at), None)

    @cached_property
    def ahead(self) -> list[SessionWithAnswers]:
        """The cancelled too, so that nobody turns up for them."""
        sessions = [session for session in self._sessions if session.is_ahead]
        answers = list(answers_to(sessions))
        return [
            SessionWithAnswers(each, [a for a in answers if a.session_id == each.pk]) for each in sessions
        ]

    @property
    def next_game(self) -> SessionWithAnswers | None:
        return next((each for each in self.ahead if not each.session.cancelled), None)

    @property
    def cancelled_before_next(self) -> list[GameSession]:
        return [each.session for each in takewhile(lambda each: each.session.cancelled, self.ahead)]

    @property
    def unanswered(self) -> list[GameSession]:
        if self.member.is_gm or self.member.is_spectator:
            return []
        return [e.session for e in self.ahead if not e.session.cancelled and not e.reply_of(self.member)]

    @property
    def past(self) -> list[GameSession]:
        """The latest first. Also those whose planned time went by without the live table."""
        over = (e for e in self._sessions if e.ended_at or not (e.started_at or e.is_ahead or e.cancelled))
        return list(over)[::-1]

    @property
    def to_wrap_up(self) -> list[GameSession]:
        return [each for each in self.past if not each.is_wrapped_up] if self.member.is_gm else []

    @property
    def withdrawn(self) -> list[GameSession]:
        undone = self.member.campaign.game_sessions.filter(
            started_at=None, scheduled_at=None, cancelled=False
        )
        return list(undone) if self.member.is_gm else []

    @property
    def last_told(self) -> GameSession | None:
        return next((each for each in self.past if each.recap), None)

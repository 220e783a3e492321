from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import AwareDatetime, Field

from campaign.access import gm_of, member_of, require_player
from common.inputs import Given, PathId, text, whole
from exchange.api.fields import Warnings
from exchange.api.gate import Call
from exchange.api.outcomes import add_operations
from exchange.api.paging import Page, Paging
from exchange.api.replies.campaigns import GameSession
from journal.sight import LinkVisibility
from sessions.models import Reply
from sessions.models.table import MAX_PLACE
from sessions.play.table_access import TableAccess
from sessions.play.warnings import before_leaving
from sessions.schedule import actions as planning
from sessions.schedule.agenda import answers_to
from sessions.schedule.forms import MAX_HOURS
from table.actions import scenes

router = Router(tags=["Game sessions"])
_CAMPAIGN = "/campaigns/{campaign_id}"
_ALL = _CAMPAIGN + "/sessions"
_ONE = _ALL + "/{session_id}"


class Plan(Given):
    scheduled_at: AwareDatetime = Field(
        ge=datetime(2000, 1, 1, tzinfo=UTC), le=datetime(2999, 1, 1, tzinfo=UTC)
    )
    hours: Annotated[int, whole(1, MAX_HOURS)] = 4
    title: scenes.Title = ""
    place: Annotated[str, text(MAX_PLACE)] = ""


class NewAnswer(Given):
    reply: Literal["yes", "maybe", "no"]


@router.get(_ALL, response=Page[GameSession])
def list_sessions(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """The most recently made first."""
    member = member_of(request, campaign_id)
    page = paging.of_rows(member.campaign.game_sessions.standing(), lambda e: e, newest=True)
    answers, sight = list(answers_to(page["items"])), LinkVisibility(member)
    return page | {"items": [GameSession.of(each, answers, sight) for each in page["items"]]}


@router.post(_ALL, response={201: GameSession})
def plan_session(request: Call, campaign_id: PathId, body: Plan) -> GameSession:
    """For a GM."""
    plan = planning.Plan(body.scheduled_at, body.hours, body.title, body.place)
    [session] = planning.schedule(gm_of(request, campaign_id), plan, request.form_token)
    return get_session(request, campaign_id, session.pk)


@router.get(_ONE, response=GameSession)
def get_session(request: Call, campaign_id: PathId, session_id: PathId) -> GameSession:
    member = member_of(request, campaign_id)
    session = get_object_or_404(member.campaign.game_sessions.standing(), pk=session_id)
    return GameSession.of(session, list(answers_to([session])), LinkVisibility(member))


@router.put(_ONE + "/answer", response=GameSession)
def answer_session(request: Call, campaign_id: PathId, session_id: PathId, body: NewAnswer) -> GameSession:
    """Say whether you are coming."""
    member = require_player(member_of(request, campaign_id))
    planning.answer(member, session_id, Reply(body.reply), request.form_token)
    return get_session(request, campaign_id, session_id)


@router.post(_ONE + "/cancel", response=GameSession)
def cancel_session(request: Call, campaign_id: PathId, session_id: PathId) -> GameSession:
    """For a GM."""
    planning.set_cancelled(gm_of(request, campaign_id), session_id, True, request.form_token)
    return get_session(request, campaign_id, session_id)


@router.post(_CAMPAIGN + "/start-session", response=GameSession)
def start_session(request: Call, campaign_id: PathId, body: scenes.SessionStart) -> GameSession:
    """For a GM."""
    gm = gm_of(request, campaign_id)
    session = scenes.start_session(gm, request.form_token, body)
    return get_session(request, campaign_id, session.pk)


class EndedSession(GameSession):
    warnings: Warnings


@router.post(_CAMPAIGN + "/end-session", response=EndedSession)
def end_session(request: Call, campaign_id: PathId) -> EndedSession:
    """For a GM. A fight that is going on waits for the next session."""
    gm = gm_of(request, campaign_id)
    warnings = before_leaving(TableAccess(gm))
    session = scenes.end_session(gm, request.form_token)
    return EndedSession(**dict(get_session(request, campaign_id, session.pk)), warnings=warnings)


add_operations(router, scenes.actions)

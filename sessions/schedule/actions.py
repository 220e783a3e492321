"""Planning game sessions, answering, and the calendar feed."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from django.db.models import Max
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.access import require_player
from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import Campaign, LogEntry, LogKind, Member
from rules.text import Refused, Text
from sessions.models import CalendarFeed, GameSession, Reply

MAX_AHEAD = 52
MAX_YEARS_AHEAD = 3
TOPIC = "evenings"
CANCELLED = Text("That game session is cancelled.", "Det spelmötet är inställt.")


@dataclass(frozen=True)
class Plan:
    start: datetime
    """In the planner's time zone."""
    hours: int = 4
    title: str = ""
    place: str = ""


def schedule(actor: Member, plan: Plan, token: FormToken = None, *, weeks: int = 1) -> list[GameSession]:
    """For several `weeks` in a row, the time of day stays the same when the clocks change."""
    with gm_change(actor, token) as changing:
        sessions = [GameSession(campaign=changing.campaign) for _week in range(weeks)]
        _check_time(plan.start)
        _check_room(changing, weeks)
        for week, session in enumerate(sessions):
            weekly = replace(plan, start=plan.start + timedelta(weeks=week))
            check_clocks(weekly.start)
            _set(session, weekly)
            _publish(
                changing, session, Text("{name} is planned for {time}", "{name} är planerat till {time}")
            )
        return sessions


def move(actor: Member, session_id: int, plan: Plan, token: FormToken = None) -> LogEntry:
    """A new time asks everyone again."""
    with gm_change(actor, token) as changing:
        session = _unplayed(changing, session_id)
        text = Text("The plan for {name} is changed", "Planen för {name} är ändrad")
        if plan.start.astimezone(UTC) != session.scheduled_at:
            _check_time(plan.start)
            text = Text("{name} is moved to {time}", "{name} är flyttat till {time}")
        _set(session, plan)
        return _publish(changing, session, text)


def set_cancelled(
    actor: Member, session_id: int, cancelled: bool, token: FormToken = None
) -> LogEntry | None:
    """Gives None if it already was so. The answers stay, in case it comes back."""
    with gm_change(actor, token) as changing:
        session = _unplayed(changing, session_id)
        if session.cancelled == cancelled:
            return None
        session.cancelled = cancelled
        if session.is_withdrawn:
            session.save(update_fields=["cancelled"])
            changing.notify(TOPIC, secret=True)
            return None
        text = Text("{name} ({time}) is cancelled", "{name} ({time}) är inställt")
        if not cancelled:
            _check_room(changing, 1)
            text = Text("{name} ({time}) is on again", "{name} ({time}) blir av ändå")
        return _publish(changing, session, text)


def answer(
    actor: Member,
    session_id: int,
    reply: Reply,
    token: FormToken = None,
    *,
    time_seen: datetime | None = None,
) -> None:
    with change(actor, token) as changing:
        require_player(changing.actor)
        session = _unplayed(changing, session_id)
        if session.cancelled:
            raise Refused(CANCELLED)
        if time_seen and time_seen != session.when:
            raise Refused(
                Text(
                    "It has just been moved. Look at the new time, and answer again.",
                    "Det har just flyttats. Titta på den nya tiden och svara igen.",
                )
            )
        session.answers.update_or_create(
            member=changing.actor, defaults={"reply": reply, "given_for": session.when}
        )
        changing.notify(TOPIC)


def renew_feed(actor: Member, token: FormToken = None) -> CalendarFeed:
    """Any earlier address stops working."""
    with change(actor, token, even_archived=True) as changing:
        CalendarFeed.objects.filter(member=changing.actor).delete()
        return CalendarFeed.objects.create(member=changing.actor)


def revoke_feed(actor: Member, token: FormToken = None) -> None:
    with change(actor, token, even_archived=True) as changing:
        CalendarFeed.objects.filter(member=changing.actor).delete()


def next_number(campaign: Campaign) -> int:
    """Game sessions are numbered as they are played, not as they are planned."""
    return int(campaign.game_sessions.aggregate(last=Max("number", default=0))["last"]) + 1


def _unplayed(changing: CampaignChange, session_id: int) -> GameSession:
    session = get_object_or_404(changing.campaign.game_sessions, pk=session_id)
    if session.started_at:
        raise Refused(Text("That game session has already begun.", "Det spelmötet har redan börjat."))
    return session


def _check_time(start: datetime) -> None:
    now = timezone.now()
    if start < now:
        raise Refused(Text("That time has passed.", "Den tiden har redan varit."))
    if start.year > now.year + MAX_YEARS_AHEAD:
        reason = Text("Choose a date no later than {year}.", "Välj ett datum senast år {year}.")
        raise Refused(reason.format(year=now.year + MAX_YEARS_AHEAD))


def check_clocks(start: datetime) -> None:
    """Refuse a time that the change to or from summer time skips or repeats."""
    if start.astimezone(UTC).astimezone(start.tzinfo).time() != start.time():
        reason = Text(
            "The clocks go forward on {day}, and skip that time. Choose another.",
            "Klockan ställs fram den {day} och hoppar över den tiden. Välj en annan.",
        )
    elif start.utcoffset() != start.replace(fold=1).utcoffset():
        reason = Text(
            "The clocks go back on {day}, so that time comes twice. Choose another.",
            "Klockan ställs tillbaka den {day}, så den tiden inträffar två gånger. Välj en annan.",
        )
    else:
        return
    raise Refused(reason.format(day=start.date()))


def _check_room(changing: CampaignChange, more: int) -> None:
    ahead = changing.campaign.game_sessions.planned().filter(scheduled_at__gt=timezone.now())
    if ahead.count() + more > MAX_AHEAD:
        reason = Text(
            "At most {limit} game sessions can be planned ahead.",
            "Högst {limit} spelmöten kan vara planerade.",
        )
        raise Refused(reason.format(limit=MAX_AHEAD))


def _set(session: GameSession, plan: Plan) -> None:
    session.scheduled_at = plan.start.astimezone(UTC)
    session.hours, session.title, session.place = plan.hours, plan.title, plan.place


def _publish(changing: CampaignChange, session: GameSession, text: Text) -> LogEntry:
    session.plan_version += 1
    session.planned_at = timezone.now()
    session.save()
    changing.notify(TOPIC)
    # The log is worded once for all readers, so it names the zone.
    time = f"{timezone.localtime(session.when):%Y-%m-%d %H:%M %Z}"
    return changing.log(LogKind.PLAN, text.format(name=session.name, time=time))

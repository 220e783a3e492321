"""A campaign's planned game sessions as an iCalendar file."""

from datetime import timedelta

from icalendar import Calendar, Event

from campaign.models import Campaign
from rules.text import Text
from sessions.models import GameSession

_REFRESH = timedelta(hours=1)


def calendar_of(campaign: Campaign, site: str, language: str) -> bytes:
    """Only the plans: a calendar service is no member, and gets no recaps and no answers."""
    calendar = Calendar()
    calendar.add("prodid", "-//Dunkel//Game sessions//EN")
    calendar.add("version", "2.0")
    calendar.add("name", campaign.name)
    calendar.add("x-wr-calname", campaign.name)
    calendar.add("refresh-interval", _REFRESH, parameters={"VALUE": "DURATION"})
    for session in campaign.game_sessions.exclude(scheduled_at=None).defer("recap"):
        name = Text.join([Text.same(campaign.name), session.name], ": ")
        calendar.add_component(_event(session, name.in_language(language), site))
    return bytes(calendar.to_ical())


def _event(session: GameSession, summary: str, site: str) -> Event:
    assert session.scheduled_at
    event = Event()
    event.add("uid", str(session.uid))
    event.add("sequence", session.plan_version)
    event.add("dtstamp", session.planned_at)
    event.add("dtstart", session.scheduled_at)
    event.add("dtend", session.scheduled_at + timedelta(hours=session.hours))
    event.add("summary", summary)
    event.add("status", "CANCELLED" if session.cancelled else "CONFIRMED")
    event.add("url", site + session.get_absolute_url())
    if session.place:
        event.add("location", session.place)
    return event

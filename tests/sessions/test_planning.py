from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.http import Http404
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone, translation
from icalendar import Calendar

from accounts import dates
from accounts.models import User
from campaign.actions import invitations
from campaign.actions.campaigns import create_campaign
from campaign.models import Role
from people import membership
from sessions.models import GameSession, Reply
from sessions.play.scenes import start_session
from sessions.schedule import actions as planning
from sessions.schedule.agenda import Agenda
from tests.cast import client_of, refusal, text_of
from tests.sessions.steps import in_days, page, plan, settle, url, words


@pytest.fixture
def march(monkeypatch):
    """In 2031 Swedish clocks go forward on 30 March and back on 26 October; New York's forward on 9 March."""
    monkeypatch.setattr(timezone, "now", lambda: datetime(2031, 3, 1, 12, tzinfo=UTC))


def schedule(cast, day, time, **more):
    data = {"day": day, "time": time, "hours": 4, "zone": "Europe/Stockholm", **more}
    return client_of(cast.gm).post(url(cast, "schedule"), data)


def test_a_weekly_game_keeps_its_time_of_day_when_the_clocks_change(cast, march):
    schedule(cast, "2031-03-28", "18:30", weeks=2)
    assert [each.scheduled_at for each in GameSession.objects.all()] == [
        datetime(2031, 3, 28, 17, 30, tzinfo=UTC),
        datetime(2031, 4, 4, 16, 30, tzinfo=UTC),
    ]


def test_a_time_that_cannot_be_meant_is_refused_with_its_cause(cast, march):
    for day, time, more, cause in [
        ("2031-03-30", "02:30", {}, "skip that time"),
        ("2031-10-26", "02:30", {}, "comes twice"),
        ("2031-02-28", "18:00", {}, "That time has passed."),
        ("2131-03-28", "18:00", {}, "no later than 2034"),
        ("9999-12-31", "23:00", {}, "Check the year."),
        ("2031-03-28", "18:00", {"zone": "../etc"}, "Select a valid choice"),
    ]:
        reply = schedule(cast, day, time, **more)
        assert (reply.status_code, cause in text_of(reply)) == (422, True), cause
    assert not GameSession.objects.exists()


def test_times_follow_the_account_or_else_the_device_or_else_the_server(cast, march):
    schedule(cast, "2031-03-14", "18.30")
    client, home = client_of(cast.owner), cast.campaign.get_absolute_url()
    for device, shown in [("Mars/Olympus", "18:30"), ("Europe", "18:30"), ("America/New_York", "13:30")]:
        client.cookies["time_zone"] = device
        assert f"Friday 14 March {shown}" in text_of(client.get(home))
    client.post(reverse("accounts:settings"), {"language": "en", "time_zone": "Asia/Tokyo"})
    assert "Saturday 15 March 02:30" in text_of(client.get(home))


def test_a_typed_time_is_in_the_zone_that_the_page_named(cast, march):
    User.objects.filter(pk=cast.gm.user_id).update(time_zone="Asia/Tokyo")
    assert page(cast.gm, url(cast, "schedule")).css_first("[name=zone]").attributes["value"] == "Asia/Tokyo"
    schedule(cast, "2031-03-14", "18:00")
    assert GameSession.objects.get().scheduled_at == datetime(2031, 3, 14, 17, tzinfo=UTC)


def test_dates_are_written_as_people_write_them(march):
    christmas = datetime(2031, 12, 25, 17, 5, tzinfo=UTC)
    with translation.override("sv"):
        assert dates.moment(christmas) == "25 dec 18:05"
        assert dates.day(christmas.replace(year=2030)) == "25 dec 2030"
        assert dates.appointment(christmas) == "torsdag 25 december 18:05"
    with translation.override("en"):
        assert dates.moment(christmas) == "25 Dec 18:05"


def coming(cast):
    return Agenda(cast.gm).next_game.names(Reply.YES)


def test_an_answer_holds_for_the_time_that_it_was_given_for(cast):
    first = in_days(2)
    [session] = planning.schedule(cast.gm, first)
    planning.answer(cast.owner, session.pk, Reply.NO)
    planning.answer(cast.owner, session.pk, Reply.YES, time_seen=first.start)
    planning.move(cast.gm, session.pk, planning.Plan(first.start, place="Hos Siv"))
    assert (coming(cast), Agenda(cast.owner).unanswered) == (["Anna"], [])

    planning.move(cast.gm, session.pk, in_days(3))
    assert (coming(cast), Agenda(cast.owner).unanswered) == ([], [session])
    assert "just been moved" in refusal(
        planning.answer, cast.other, session.pk, Reply.YES, time_seen=first.start
    )


def test_a_cancelled_game_is_announced_cannot_start_and_comes_back_with_its_answers(cast):
    session = plan(cast)
    planning.answer(cast.owner, session.pk, Reply.YES)
    planning.set_cancelled(cast.gm, session.pk, True)
    home = page(cast.other, cast.campaign.get_absolute_url())
    assert "Cancelled" in words(home.css_first("#next-game"))
    assert not home.css(".replies, #awaiting")
    assert "cancelled" in refusal(planning.answer, cast.other, session.pk, Reply.YES)
    assert "cancelled" in refusal(settle, cast, session=session)
    with pytest.raises(Http404):
        start_session(cast.gm, planned_id=session.pk)

    planning.set_cancelled(cast.gm, session.pk, False)
    assert coming(cast) == ["Anna"]
    start_session(cast.gm, planned_id=session.pk)
    assert "already begun" in refusal(planning.move, cast.gm, session.pk, in_days(3))


def test_only_so_many_games_can_lie_ahead(cast):
    planning.schedule(cast.gm, in_days(1), weeks=2)
    assert "At most 52" in refusal(planning.schedule, cast.gm, in_days(1), weeks=51)


def test_another_campaigns_game_is_out_of_reach(cast):
    session, foreign_gm = plan(cast), create_campaign(cast.outsider, "Underjorden").members.get()
    with pytest.raises(Http404):
        planning.set_cancelled(foreign_gm, session.pk, True)
    address = reverse("sessions:evening", args=[foreign_gm.campaign_id, session.pk])
    assert client_of(foreign_gm).get(address).status_code == 404


def fetch(feed):
    return client_of(None).get(feed.get_absolute_url())


def test_a_calendar_follows_one_event_through_its_changes_and_gets_no_recap(cast, march):
    feed, place = planning.renew_feed(cast.owner), "Åvägen 1, 2 tr; ring\nEND:VEVENT"
    session = plan(cast, 2, place=place, hours=3)
    [before] = Calendar.from_ical(fetch(feed).content).events
    assert (before["summary"], before["location"]) == ("Lindormens torn: Game session", place)
    assert (before.start, before.duration) == (datetime(2031, 3, 3, 12, tzinfo=UTC), timedelta(hours=3))

    planning.move(cast.gm, session.pk, in_days(3))
    planning.set_cancelled(cast.gm, session.pk, True)
    settle(cast, session=plan(cast, 9), recap="Trollet sprack")
    after, _played = sorted(Calendar.from_ical(fetch(feed).content).events, key=lambda event: event.start)
    assert (after["uid"], after["status"], after.start.day) == (before["uid"], "CANCELLED", 4)
    assert after["sequence"] > before["sequence"]
    assert b"Trollet" not in fetch(feed).content


def test_a_feed_stops_when_it_is_renewed_or_revoked_or_its_member_leaves(cast):
    old, new = planning.renew_feed(cast.owner), planning.renew_feed(cast.owner)
    others = planning.renew_feed(cast.other)
    assert (fetch(old).status_code, fetch(new).status_code) == (404, 200)
    planning.revoke_feed(cast.owner)
    assert (fetch(new).status_code, fetch(others).status_code) == (404, 200)

    planning.answer(cast.other, plan(cast).pk, Reply.YES)
    membership.leave(cast.other)
    assert (fetch(others).status_code, coming(cast)) == (404, [])
    invitations.join(cast.other.user, invitations.invite(cast.gm, Role.PLAYER, 1))
    assert fetch(others).status_code == 404


def test_a_gm_who_views_as_a_player_is_not_shown_their_feed(cast):
    code, gm = planning.renew_feed(cast.owner).code, client_of(cast.gm)
    gm.post(reverse("campaign:view_as", args=[cast.campaign.pk]), {"member": cast.owner.pk})
    seen = text_of(gm.get(url(cast, "list")))
    assert "Plan a game" not in seen
    assert code not in seen
    assert code in text_of(client_of(cast.owner).get(url(cast, "list")))


def test_the_home_shows_the_next_game_the_last_recap_and_what_waits(cast):
    yesterday = timezone.localdate() - timedelta(days=1)
    settle(cast, recap="Vi **vann**.")
    settle(cast, recap="Vi flydde.", played_on=yesterday)
    plan(cast, 9, place="Sen")
    planning.answer(cast.owner, plan(cast, 2, place="<b>Snart</b>").pk, Reply.MAYBE)
    missed = plan(cast, title="Glömd")
    GameSession.objects.filter(pk=missed.pk).update(scheduled_at=timezone.now() - timedelta(hours=5))

    home = page(cast.owner, cast.campaign.get_absolute_url())
    assert "<b>Snart</b>" in words(home.css_first("#next-game"))
    assert words(home.css_first("[aria-pressed=true]")) == "Maybe"
    assert words(home.css_first("#last-recap strong")) == "vann"
    assert [words(each) for each in home.css("#awaiting li")] == [
        "1 invitation to answer",
        "Aslaug has 6 FP to spend",
    ]
    [task] = page(cast.gm, cast.campaign.get_absolute_url()).css("#awaiting a")
    assert task.attributes["href"] == url(cast, "wrap_up", missed.pk)


def test_no_page_asks_the_database_more_as_evenings_grow(cast):
    client = client_of(cast.gm)

    def counts_after_an_evening(player):
        settle(cast, cast.character, improvement=1, copper=5, finds=player.name, recap="[[Aslaug]] vann.")
        planning.answer(player, plan(cast).pk, Reply.YES)
        for address in (cast.campaign.get_absolute_url(), url(cast, "list"), url(cast, "stash")):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            yield len(queries)

    assert list(counts_after_an_evening(cast.owner)) == list(counts_after_an_evening(cast.other))

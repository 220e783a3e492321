"""An undone wrap-up leaves nothing behind."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import translation

from characters.creation import loans
from sessions.schedule import actions as planning
from sessions.schedule.agenda import Agenda
from sessions.schedule.ical import calendar_of
from sessions.wrap_up.actions import Outcome, undo_wrap_up, wrap_up
from tests.cast import client_of, refusal
from tests.sessions.steps import page, plan, settle, url, words


def test_the_first_of_two_keeps_its_number_and_the_last_gives_it_up(cast):
    first, second = settle(cast), settle(cast)
    undo_wrap_up(cast.gm, first.pk)
    assert settle(cast, session=first).number == 1
    undo_wrap_up(cast.gm, second.pk)
    assert settle(cast).number == 2


def test_an_evening_that_was_never_planned_is_gone_for_all_but_the_gm_who_can_send_it_again(cast):
    session = settle(cast, cast.character, improvement=4, title="Tornet")
    undo_wrap_up(cast.gm, session.pk)
    for member in cast.gm, cast.owner:
        agenda = Agenda(member, whole=True)
        assert (agenda.next_game, agenda.past) == (None, [])
    assert b"VEVENT" not in calendar_of(cast.campaign, "http://localhost", "en")
    assert "Tornet" not in words(page(cast.owner, url(cast, "list")).body)
    assert client_of(cast.owner).get(session.get_absolute_url()).status_code == 302

    assert "Tornet" in words(page(cast.gm, url(cast, "list")).css_first("#past"))
    form = page(cast.gm, url(cast, "wrap_up", session.pk))
    assert form.css_first("[name=improvement]").attributes["value"] == "4"
    planning.set_cancelled(cast.gm, session.pk, True)
    assert "Tornet" not in words(page(cast.gm, url(cast, "list")).css_first("#past"))


def test_the_loans_that_it_ended_are_back_unless_a_later_evening_would_have_ended_them(cast):
    loans.lend(cast.owner, cast.character, cast.other.pk)
    first = settle(cast)
    assert cast.fresh().borrower is None
    undo_wrap_up(cast.gm, first.pk)
    assert cast.fresh().borrower == cast.other

    settle(cast, session=first)
    settle(cast)
    undo_wrap_up(cast.gm, first.pk)
    assert cast.fresh().borrower is None


def test_a_game_three_months_away_is_wrapped_up_only_on_second_asking(cast):
    session = plan(cast, days=90)
    buttons = [
        words(each) for each in page(cast.gm, session.get_absolute_url()).css("main :is(.button, button)")
    ]
    assert buttons[-3:] == ["Change the plan", "Call it off", "Already played?"]
    form = page(cast.gm, url(cast, "wrap_up", session.pk))
    assert "marks it as already played" in words(form.css_first("p.notice"))
    assert "marks it as already played" in refusal(wrap_up, cast.gm, session.pk, Outcome())
    assert wrap_up(cast.gm, session.pk, Outcome(), early=True).number == 1


def test_what_an_award_was_for_is_told_in_each_readers_language(cast):
    with translation.override("en"):
        settle(cast, cast.character, improvement=2, copper=5)
    loot, award = cast.character.history.seen_by(cast.owner)[:2]
    assert (award.text.sv, award.reason) == ("Aslaug fick 2 FP (Spelmöte 1)", "")
    assert loot.text.sv.endswith("(Spelmöte 1)")


def test_every_week_of_a_series_is_checked_against_the_clock_change(cast):
    """Swedish clocks go forward on the last Sunday of March, from 2 to 3."""
    year = datetime.now(ZoneInfo("UTC")).year + 1
    sunday = next(day for day in range(1, 8) if datetime(year, 3, day, tzinfo=ZoneInfo("UTC")).weekday() == 6)
    start = datetime(year, 3, sunday, 2, 30, tzinfo=ZoneInfo("Europe/Stockholm"))
    assert "clocks go forward" in refusal(planning.schedule, cast.gm, planning.Plan(start), weeks=6)
    assert not cast.campaign.game_sessions.exists()

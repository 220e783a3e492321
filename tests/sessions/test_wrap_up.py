from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaign.conflicts import version_of
from campaign.models import LogEntry
from characters.advancement import awards
from characters.creation import loans
from characters.loaders import characters_of
from characters.undo import reversals
from characters.vitals import rests
from rules import dice
from sessions.models import GameSession, Reply
from sessions.play import chat, fights, gm_overrides
from sessions.play.scenes import end_fight, end_session, start_session
from sessions.schedule import actions as planning
from sessions.stash import actions as stash
from sessions.wrap_up.actions import CharacterOutcome, Outcome, undo_wrap_up, wrap_up, write_recap
from sessions.wrap_up.progress import progress_of
from sessions.wrap_up.suggestions import suggested_outcome
from table import presence
from tests.cast import client_of, refusal, text_of
from tests.journal.desk import pressing
from tests.sessions.steps import hero, in_days, page, plan, settle, url, words


def balances(cast):
    party = {c.name: (c.points_received, c.fate_points, c.copper) for c in characters_of(cast.campaign)}
    return party, stash.stash_of(cast.campaign).purse


def suggested(cast, session):
    session.refresh_from_db()
    return suggested_outcome(session, list(characters_of(cast.campaign)))


def ticked(cast, session):
    return {pk for pk, line in suggested(cast, session).lines.items() if line.present}


def test_one_form_pays_everyone_once_and_the_odd_copper_goes_to_the_party(cast):
    aslaug, bjornulf, erla = cast.character, hero(cast.other), hero(cast.gm, "Ärla")
    form = {
        "token": "one",
        "played_on": timezone.localdate(),
        "improvement": 6,
        "fate": 1,
        f"present_{aslaug.pk}": "on",
        f"present_{bjornulf.pk}": "on",
        f"fate_{bjornulf.pk}": 0,
        f"improvement_{erla.pk}": 2,
        "copper": "10 gp 1 cp",
        "finds": "3 x fackla\n\nRostig nyckel: från brunnen",
    }
    for _twice in range(2):
        assert client_of(cast.gm).post(url(cast, "wrap_up_unplanned"), form).status_code == 303

    assert balances(cast) == ({"Aslaug": (12, 1, 500), "Björnulf": (12, 0, 500), "Ärla": (8, 0, 0)}, 1)
    things = stash.stash_of(cast.campaign).items.values_list("quantity", "key", "name", "note")
    assert list(things) == [(3, "torch", "", ""), (1, "", "Rostig nyckel", "från brunnen")]
    news = words(page(cast.owner, cast.campaign.get_absolute_url()).css_first("#news"))
    assert "Aslaug has reached level 2! Aslaug received 6 FP, 1 fate point (Game session 1)" in news
    assert "already wrapped up" in refusal(settle, cast, session=GameSession.objects.get())


def test_a_wrap_up_that_fails_at_its_last_step_leaves_nothing(cast):
    logged = LogEntry.objects.unfiltered().count()
    assert "from 1 to" in refusal(settle, cast, cast.character, improvement=3, copper=9, finds="0 x Fackla")
    assert balances(cast) == ({"Aslaug": (6, 0, 0)}, 0)
    assert (GameSession.objects.count(), LogEntry.objects.unfiltered().count()) == (0, logged)


def test_what_cannot_be_wrapped_up_says_why(cast):
    unapproved, tomorrow = hero(cast.owner), timezone.localdate() + timedelta(days=1)
    assert "no longer in the party" in refusal(settle, cast, unapproved, improvement=1)
    assert "has not come yet" in refusal(settle, cast, played_on=tomorrow)
    assert "takes nothing away" in refusal(settle, cast, cast.character, fate=-1)
    assert "End the game session" in refusal(settle, cast, session=start_session(cast.gm))


def test_only_a_gm_plans_and_wraps_up(cast):
    planned, played = plan(cast), settle(cast)
    for action, *args in [
        (planning.schedule, in_days(1)),
        (planning.move, planned.pk, in_days(1)),
        (planning.set_cancelled, planned.pk, True),
        (wrap_up, planned.pk, Outcome()),
        (undo_wrap_up, played.pk),
        (write_recap, played.pk, "Jag vann", version_of("")),
    ]:
        with pytest.raises(PermissionDenied):
            action(cast.owner, *args)
    with pytest.raises(PermissionDenied):
        planning.answer(cast.spectator, planned.pk, Reply.YES)


def test_undoing_takes_back_the_whole_and_keeps_the_form_for_another_go(cast):
    cast.set_options(hero_points=True)
    bjornulf, session = hero(cast.other), plan(cast)
    before, hero_points = balances(cast), cast.fresh().hero_points
    lines = {cast.character.pk: CharacterOutcome(), bjornulf.pk: CharacterOutcome(False, fate=2)}
    outcome = Outcome(lines, 6, 1, 123_456, "2 x Dolk", "Vi vann.")
    wrap_up(cast.gm, session.pk, outcome, early=True)
    reversals.undo_entry(cast.gm, bjornulf, bjornulf.history.unfiltered().filter(kind="award").first().pk)

    undo_wrap_up(cast.gm, session.pk)

    assert (balances(cast), cast.fresh().hero_points) == (before, hero_points)
    assert not stash.stash_of(cast.campaign).items.filter(quantity__gt=0).exists()
    assert suggested(cast, session) == outcome
    assert (session.recap, session.number, session.is_ahead) == ("", None, True)
    assert "not wrapped up" in refusal(undo_wrap_up, cast.gm, session.pk)

    shown = page(cast.gm, url(cast, "wrap_up", session.pk))
    again = {name: shown.css_first(f"[name={name}]").attributes["value"] for name in ("copper", "played_on")}
    client_of(cast.gm).post(url(cast, "wrap_up", session.pk), again | {"early": 1})
    assert balances(cast) == (before[0], 123_456)


def test_a_game_wrapped_up_by_mistake_can_still_be_played_and_starts_afresh(cast):
    session = settle(cast, session=plan(cast), copper=5, recap="Fel kväll")
    undo_wrap_up(cast.gm, session.pk)
    start_session(cast.gm, planned_id=session.pk)
    end_session(cast.gm)
    fresh = suggested(cast, session)
    assert (session.number, fresh.copper, fresh.recap) == (1, 0, "")


def test_nothing_is_undone_while_any_part_has_been_used(cast):
    session = settle(cast, cast.character, fate=1, copper=100, finds="Dolk", recap="Vi vann.")
    dagger = stash.stash_of(cast.campaign).items.get()
    taken = stash.move_item(cast.owner, cast.character, dagger.pk, take=True)
    assert refusal(undo_wrap_up, cast.gm, session.pk).startswith("The party no longer has Dagger.")
    reversals.undo_entry(cast.gm, cast.character, taken.pk)

    awards.spend_fate_point(cast.owner, cast.character)
    assert "Undo what they were spent on" in refusal(undo_wrap_up, cast.gm, session.pk)
    dagger.refresh_from_db()
    assert (cast.fresh().copper, dagger.quantity, GameSession.objects.get().recap) == (100, 1, "Vi vann.")


def test_attendance_starts_from_who_was_at_the_table(cast):
    watcher, _absent = hero(cast.other), hero(cast.seat("Cecilia"), "Ärla")
    guest, _idle = hero(cast.gm, "Tuva"), hero(cast.gm, "Örjan")
    session = start_session(cast.gm)
    chat.say(cast.owner, "Hej")
    presence.arrive(cast.other.pk)
    chat.roll_dice(cast.gm, dice.parse("1t6"), creature=guest.uid)
    rests.rest(cast.gm)
    end_session(cast.gm)
    assert ticked(cast, session) == {cast.character.pk, watcher.pk, guest.pk}

    settle(cast, session=session, improvement=2)
    assert suggested(cast, plan(cast)).improvement == 2
    undo_wrap_up(cast.gm, session.pk)
    assert GameSession.objects.get(pk=session.pk).number == 1


def test_without_the_table_attendance_starts_from_the_answers(cast):
    bjornulf, erla, session = hero(cast.other), hero(cast.seat("Cecilia"), "Ärla"), plan(cast)
    planning.answer(cast.owner, session.pk, Reply.NO)
    assert ticked(cast, session) == {bjornulf.pk, erla.pk}
    planning.answer(cast.other, session.pk, Reply.YES)
    assert ticked(cast, session) == {bjornulf.pk}


def test_a_loan_ends_with_an_evening_that_had_no_live_table(cast):
    loans.lend(cast.owner, cast.character, cast.other.pk)
    settle(cast, cast.character)
    assert cast.fresh().borrower is None


def test_the_recap_starts_from_what_the_whole_table_saw_that_evening(cast):
    rests.new_day(cast.gm)
    session = start_session(cast.gm)
    starry = hero(cast.other, "*Stjärna*")
    fights.start_fight(cast.gm, fights.Arrivals([cast.character.uid]))
    fights.join_fight(cast.gm, fights.Arrivals(ref="ork", hidden=True))
    fights.join_fight(cast.gm, fights.Arrivals([starry.uid]))
    for each in cast.campaign.creatures.exclude(pk=cast.character.pk):
        gm_overrides.set_values(cast.gm, each.uid, life=0)
    end_fight(cast.gm)
    chat.say(cast.owner, "Jag stjäl ringen", to_id=cast.gm.pk)
    end_session(cast.gm)
    rests.new_day(cast.gm)
    assert cast.campaign.log.unfiltered().filter(session.span, text_en__contains="Orc").exists()
    assert suggested(cast, session).recap == "- The fight took one round. \\*Stjärna\\* fell"


def test_an_evenings_page_keeps_closed_sheets_closed_and_text_as_text(cast):
    cast.set_options(open_sheets=False)
    script = "<script>alert(1)</script>"
    said = {"title": script, "finds": script, "recap": f"{script} [x](javascript:alert(1))"}
    session = settle(cast, cast.character, hero(cast.other), improvement=2, **said)
    evening = page(cast.owner, session.get_absolute_url())
    assert [words(each) for each in evening.css("#handed-out li")] == [
        f"Aslaug received 2 FP ({script})",
        f"Into the stash: {script} ({script})",
    ]
    assert not page(cast.spectator, session.get_absolute_url()).css("#handed-out")
    listing = page(cast.owner, url(cast, "list"))
    assert [words(each) for each in listing.css("#progress b")] == ["Aslaug"]
    for shown in (
        evening,
        listing,
        *(page(cast.owner, a) for a in (url(cast, "stash"), cast.campaign.get_absolute_url())),
    ):
        assert script in words(shown.css_first("main"))
        assert not shown.css("main script, [href^='javascript:']")


def test_two_edits_of_a_recap_lose_neither(cast):
    session, gm = settle(cast, recap="Först"), client_of(cast.gm)
    write_recap(cast.gm, session.pk, "Trollet", version_of("Först"))
    address, late = url(cast, "write_recap", session.pk), {"text": "Vätten", "version": version_of("Först")}
    clash = text_of(gm.post(address, late))
    assert "Trollet" in clash
    assert "Vätten" in clash
    gm.post(address, late | pressing(gm.post(address, late), "keep_both"))
    assert GameSession.objects.get().recap == "Trollet\n\nVätten"


def test_the_chart_counts_fp_received_evening_by_evening(cast):
    settle(cast, cast.character, improvement=3)
    bjornulf = hero(cast.other)
    cast.buy("life")
    reversals.undo_entry(cast.gm, cast.character, cast.give(fp=20).pk)
    settle(cast, cast.character, bjornulf, improvement=2, title="Trollet")
    cast.give(fp=1, to=bjornulf)

    progress = progress_of(cast.gm, list(characters_of(cast.campaign)))
    assert progress.received == {cast.character: [6, 9, 11, 11], bjornulf: [0, 0, 8, 9]}
    assert progress.points([0, 11]) == [(4, 44), (196, 4)]
    row = page(cast.gm, url(cast, "list")).css("#progress li")[1]
    assert words(row.css_first("p")) == "Björnulf 9 FP · 2 behind"
    label = "Björnulf. Start: 0 FP. Game session 1: 0 FP. Trollet: 8 FP. Now: 9 FP"
    assert row.css_first("svg").attributes["aria-label"] == label

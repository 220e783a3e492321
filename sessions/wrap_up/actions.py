"""Settling an evening in one go, and taking all of it back."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.formats import date_format

from campaign.change import CampaignChange, FormToken, NeedsConfirmation, gm_change
from campaign.conflicts import Settlement, merged_text
from campaign.models import LogEntry, LogKind, Member
from characters.advancement.awards import give_points
from characters.creation.loans import end_loans
from characters.gear.library import Library
from characters.loaders import characters_of
from characters.models import Character, Currency
from characters.undo.reversals import reverse
from common.markdown_size import check_growth
from rules.gear import loot
from rules.text import Refused, Text
from sessions.models import GameSession, Reward, Share, WrapUp
from sessions.schedule.actions import CANCELLED, TOPIC, next_number
from sessions.stash.actions import share_coins, store_finds

_USUAL_START = time(18)
_NOT_YET = Text(
    "This game is planned for {day}. Wrapping it up marks it as already played.",
    "Det här spelmötet är planerat till {day}. Om du summerar det räknas det som redan spelat.",
)


@dataclass(frozen=True)
class CharacterOutcome:
    """Points left at None are the common ones for a character who was there, and none for the others."""

    present: bool = True
    improvement: int | None = None
    fate: int | None = None


@dataclass(frozen=True)
class Outcome:
    lines: Mapping[int, CharacterOutcome] = field(default_factory=dict)
    """By character id."""
    improvement: int = 0
    fate: int = 0
    copper: int = 0
    finds: str = ""
    """As `rules.gear.loot.read_finds` reads them."""
    recap: str = ""
    title: str = ""
    played_on: date | None = None
    """For an evening without the live table. Today, unless given."""
    rewards: Mapping[int, bool] = field(default_factory=dict)
    """Whether each quest's reward that was offered is paid, to all who were there."""

    def points_for(self, line: CharacterOutcome, reward: int = 0) -> dict[Currency, int]:
        amounts = {
            Currency.IMPROVEMENT: (line.improvement, self.improvement),
            Currency.FATE: (line.fate, self.fate),
        }
        points = {
            currency: (common if line.present else 0) if own is None else own
            for currency, (own, common) in amounts.items()
        }
        points[Currency.IMPROVEMENT] += reward * line.present
        return points


def open_rewards(campaign_id: int) -> QuerySet[Reward]:
    return Reward.objects.open().filter(entry__campaign=campaign_id)


def warning_if_early(session: GameSession) -> Text | None:
    if not session.is_on_a_later_day:
        return None
    return _NOT_YET.format(day=date_format(timezone.localdate(session.when), "j F Y"))


def obstacle_to_wrapping_up(session: GameSession) -> Text | None:
    if session.cancelled:
        return CANCELLED
    if session.started_at and not session.ended_at:
        return Text("End the game session at the table first.", "Avsluta spelmötet vid bordet först.")
    if session.pk and session.wrap_ups.filter(void=False).exists():
        return Text("This game session is already wrapped up.", "Det här spelmötet är redan summerat.")
    return None


def wrap_up(
    actor: Member, session_id: int | None, outcome: Outcome, token: FormToken = None, *, early: bool = False
) -> GameSession:
    """Without `session_id`, for an evening that was neither planned nor played at the live table."""
    with gm_change(actor, token) as changing:
        session = GameSession(campaign=changing.campaign)
        if session_id:
            session = get_object_or_404(changing.campaign.game_sessions, pk=session_id)
        if obstacle := obstacle_to_wrapping_up(session):
            raise Refused(obstacle)
        party = list(characters_of(changing.campaign).filter(approved=True, pk__in=outcome.lines))
        if len(party) != len(outcome.lines):
            raise Refused(
                Text(
                    "Someone on the list is no longer in the party.", "Någon på listan har lämnat sällskapet."
                )
            )
        if not early and (warning := warning_if_early(session)):
            raise NeedsConfirmation(warning, "early")
        check_growth(outcome.recap, session.recap)
        parts = []
        if not session.started_at:
            _mark_played(session, outcome.played_on or timezone.localdate())
            if not changing.campaign.game_sessions.running().exists():
                parts = end_loans(changing)
        session.title, session.recap = outcome.title or session.title, outcome.recap
        session.save()
        offered = list(open_rewards(changing.campaign.pk).filter(pk__in=outcome.rewards))
        reward = sum(each.points for each in offered if outcome.rewards[each.pk])
        parts += _hand_out(changing, party, outcome, session.name, reward)
        made = session.wrap_ups.create(
            entry=_log(
                changing, session, LogKind.WRAP_UP, Text("Wrapped up: {name}", "Summerade kvällen: {name}")
            ),
            improvement=outcome.improvement,
            fate=outcome.fate,
            copper=outcome.copper,
            finds=outcome.finds,
            recap=outcome.recap,
        )
        made.parts.add(*parts)
        for each in offered:
            each.settle(made.entry)
        Share.objects.bulk_create(
            Share(wrap_up=made, character_id=pk, **asdict(line)) for pk, line in outcome.lines.items()
        )
        return session


def _mark_played(session: GameSession, day: date) -> None:
    now = timezone.now()
    if day > timezone.localdate():
        raise Refused(Text("That day has not come yet.", "Den dagen har inte varit än."))
    start = timezone.localtime(session.scheduled_at).time() if session.scheduled_at else _USUAL_START
    session.started_at = min(now, datetime.combine(day, start, timezone.get_current_timezone()))
    session.ended_at = min(now, session.started_at + timedelta(hours=session.hours))
    session.number = session.number or next_number(session.campaign)


def _hand_out(
    changing: CampaignChange, party: list[Character], outcome: Outcome, occasion: Text, reward: int
) -> Iterator[LogEntry]:
    points = {character: outcome.points_for(outcome.lines[character.pk], reward) for character in party}
    if min([outcome.copper, *(amount for each in points.values() for amount in each.values())]) < 0:
        raise Refused(Text("A wrap-up takes nothing away.", "En summering tar inte ifrån någon något."))
    yield from give_points(
        changing, {to: amounts for to, amounts in points.items() if any(amounts.values())}, occasion=occasion
    )
    if outcome.copper:
        sharers = [character for character in party if outcome.lines[character.pk].present]
        yield share_coins(changing, sharers, outcome.copper, occasion)
    if finds := loot.read_finds(outcome.finds, changing.campaign.book, Library(changing.campaign).refs):
        yield store_finds(changing, finds, occasion)


def undo_wrap_up(actor: Member, session_id: int, token: FormToken = None) -> LogEntry:
    """All of it, or nothing if any points, coins or things have been used."""
    with gm_change(actor, token) as changing:
        session = get_object_or_404(changing.campaign.game_sessions, pk=session_id)
        made = _standing(session)
        parts = made.parts.unfiltered().filter(reversal=None).order_by("-id")
        # A later evening would have ended the loans too.
        is_latest = session.number == next_number(changing.campaign) - 1
        for part in parts if is_latest else parts.exclude(kind=LogKind.LOAN):
            reverse(changing, part)
        text = Text("Undid: {what}", "Ångrade: {what}").format(what=made.entry.text)
        made.void, made.recap, session.recap = True, session.recap, ""
        made.save()
        if not session.first_entry_id:
            # Only the wrap-up said that it had been played.
            if not session.scheduled_at:
                session.planned_at = session.when
            session.started_at = session.ended_at = None
            # Under later ones its number waits for it.
            session.number = None if is_latest else session.number
        session.save()
        changing.notify(TOPIC, "party")
        return changing.log(LogKind.REVERSAL, text, reverses=made.entry)


def write_recap(
    actor: Member,
    session_id: int,
    text: str,
    begun_from: str,
    token: FormToken = None,
    settlement: Settlement | None = None,
) -> LogEntry | None:
    """`begun_from` is the version that the writer has seen. Raises `Conflict` if a newer one clashes."""
    with gm_change(actor, token) as changing:
        session = get_object_or_404(changing.campaign.game_sessions, pk=session_id)
        _standing(session)
        text = merged_text(session.recap, text, begun_from, settlement)
        if text == session.recap:
            return None
        check_growth(text, session.recap)
        session.recap = text
        session.save(update_fields=["recap"])
        return _log(
            changing,
            session,
            LogKind.RECAP,
            Text("Changed the recap of {name}", "Ändrade referatet från {name}"),
        )


def _standing(session: GameSession) -> WrapUp:
    if made := session.wrap_ups.filter(void=False).first():
        return made
    raise Refused(Text("This game session is not wrapped up.", "Det här spelmötet är inte summerat."))


def _log(changing: CampaignChange, session: GameSession, kind: LogKind, text: Text) -> LogEntry:
    changing.notify(TOPIC)
    return changing.log(kind, text.format(name=session.name))

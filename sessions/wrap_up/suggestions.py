"""What a wrap-up starts from: who was there, and what happened."""

from collections.abc import Sequence
from datetime import timedelta

from campaign.models import LogKind
from characters.models import Character, Creature
from sessions.models import GameSession, Presence, Reply, WrapUp
from sessions.schedule.agenda import answers_to
from sessions.wrap_up.actions import CharacterOutcome, Outcome
from sessions.wrap_up.recap import suggested_recap

_FIRST_AWARD = 3
_LINGERING = timedelta(hours=1)
_FOR_THE_WHOLE_PARTY = (LogKind.REST, LogKind.NEW_DAY, LogKind.TIME)


def suggested_outcome(session: GameSession, party: Sequence[Character]) -> Outcome:
    """After an undone wrap-up, all that stood in it. Otherwise the points are the previous evening's."""
    earlier = WrapUp.objects.filter(session__campaign=session.campaign_id)
    # One that was undone before the evening was really played says nothing about it.
    attempts = earlier.filter(session=session.pk, entry__gt=session.first_entry_id or 0)
    if undone := attempts.last():
        lines = {
            s.character_id: CharacterOutcome(s.present, s.improvement, s.fate) for s in undone.shares.all()
        }
        return Outcome(lines, undone.improvement, undone.fate, undone.copper, undone.finds, undone.recap)
    previous = earlier.filter(void=False).last()
    there = _who_was_there(session, party)
    return Outcome(
        {character.pk: CharacterOutcome(character.pk in there) for character in party},
        previous.improvement if previous else _FIRST_AWARD,
        previous.fate if previous else 0,
        recap=session.recap or suggested_recap(session),
    )


def _who_was_there(session: GameSession, party: Sequence[Character]) -> set[int]:
    """Those whom the live table saw, or else those who said yes, or else all who did not say no."""
    played = (
        session.campaign.log.unfiltered()
        .filter(session.span, in_play=True)
        .exclude(kind__in=_FOR_THE_WHOLE_PARTY)
    )
    lines = Creature.history.through.objects.filter(logentry__in=played, creature__in=party)
    took_part = set(lines.values_list("creature", flat=True))
    replies = {answer.member_id: answer.reply for answer in answers_to([session])} if session.pk else {}
    living = [character for character in party if not character.vitals.is_dead]
    seen = _members_seen(session)
    # The GM is always there, which says nothing of the GM's own characters.
    players = {each.pk: each.owner.pk for each in living if each.owner and not each.owner.is_gm}
    return (
        took_part | {pk for pk, player in players.items() if player in seen}
        or {pk for pk, player in players.items() if replies.get(player) == Reply.YES}
        or {each.pk for each in living if replies.get(each.owner_id or 0) != Reply.NO}
    )


def _members_seen(session: GameSession) -> set[int]:
    if not session.started_at or not session.ended_at:
        return set()
    watched = Presence.objects.filter(
        member__campaign=session.campaign_id,
        seen_at__range=(session.started_at, session.ended_at + _LINGERING),
    )
    at_table = session.campaign.log.unfiltered().filter(session.span, at_table=True)
    acted = at_table.order_by().values_list("actor", flat=True).distinct()
    return {*watched.values_list("member", flat=True), *acted}

"""Fate points: having a roll made again."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from campaign.change import FormToken, change, gm_change
from campaign.models import LogKind, Member
from characters.advancement import ledger
from characters.models import Currency
from characters.vitals.history import notify, record
from rolls.actions import attempt
from rolls.models import Audience
from rules.text import Refused, Text
from sessions.play.answers import sight_of
from sessions.play.deciding import auto_roll_after
from sessions.play.hero_points import waits_for_boost
from sessions.play.plays import NOBODY, follow_through, notify_those_who_know
from sessions.play.table_access import Uid, commands, player_of

_CLOSED = Text(
    "That roll is no longer open to fate. No point was spent.",
    "Ödespoäng kan inte längre användas på det slaget. Inget poäng gick åt.",
)


def reroll(
    actor: Member,
    roll_id: int,
    creature: Uid,
    attempts_seen: int,
    faces: Sequence[int] = (),
    token: FormToken = None,
) -> None:
    """Where it `needs_nod` this only asks, and the GM's own call is the nod."""
    with change(actor, token) as changing:
        visibility = sight_of(changing, roll_id)
        roll, character = visibility.roll, visibility.table.commanded(creature)
        if character not in visibility.fated:
            raise Refused(_CLOSED)
        if len(roll.attempts.all()) != attempts_seen:
            raise Refused(
                Text(
                    "It has already been rolled again. No point was spent.",
                    "Det är redan omslaget. Inget poäng gick åt.",
                )
            )
        if faces and not (visibility.is_mine and visibility.is_seen):
            raise Refused(Text("Those dice are not yours to roll.", "De tärningarna är inte dina att slå."))
        if visibility.needs_nod and character.fate_points:
            roll.participants.filter(creature=character).update(asks_for_fate=True)
            notify_those_who_know(changing, roll, [])
            return
        text = Text("{name} spent a fate point on {roll}", "{name} offrade ett ödespoäng på {roll}")
        what = Text("a hidden roll", "ett dolt slag") if roll.audience == Audience.GM else visibility.name
        what = roll.label if visibility.roller == character and roll.audience != Audience.GM else what
        entry = record(
            changing,
            character,
            LogKind.FATE,
            text.format(name=character.name, roll=what),
            in_play=True,
            at_table=True,
            secret=not visibility.is_public,
            confidant=None if visibility.is_public else player_of(character),
            same_sheet=True,
        )
        ledger.post(character, entry, Currency.FATE, -1)
        notify(changing, character)  # Its balance is no secret.
        roll.participants.update(asks_for_fate=False)
        attempt(changing, roll, faces, may_boost=waits_for_boost(changing, roll, visibility.roller))
        follow_through(changing, roll, auto_roll_after(visibility) if visibility.is_mine else NOBODY)


def decline(actor: Member, roll_id: int, token: FormToken = None) -> None:
    """The GM shakes their head, or the player takes the request back."""
    with change(actor, token) as changing:
        visibility = sight_of(changing, roll_id)
        own = [each for each in visibility.concerned if commands(changing.actor, each)]
        if not own:
            raise PermissionDenied
        visibility.roll.participants.filter(creature__in=own).update(asks_for_fate=False)
        notify_those_who_know(changing, visibility.roll, [])


def offer(actor: Member, roll_id: int, token: FormToken = None) -> None:
    """Let the players whom a hidden roll affects have it made again, still unseen."""
    with gm_change(actor, token) as changing:
        visibility = sight_of(changing, roll_id)
        if not visibility.is_open:
            raise Refused(_CLOSED)
        visibility.roll.offered_to_fate = True
        visibility.roll.save(update_fields=["offered_to_fate"])
        text = Text("Offered fate a hidden roll: {roll}", "Erbjöd ödet ett dolt slag: {roll}")
        changing.log(LogKind.FATE_OFFER, text.format(roll=visibility.name), secret=True)
        notify_those_who_know(changing, visibility.roll, [])

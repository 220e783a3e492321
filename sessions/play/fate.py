"""Fate points: having a roll made again."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from campaign.change import FormToken, change, gm_change
from campaign.models import Member
from characters.advancement import ledger
from characters.models import Currency
from characters.vitals.history import record, touch
from rolls.actions import attempt
from rolls.models import Audience
from rules.text import Refused, Text
from sessions.play.answers import sight_of
from sessions.play.hero_points import waits_for_boost
from sessions.play.plays import NOBODY, follow_through, touch_those_who_know
from sessions.play.table_access import Uid, commands, player_of

_CLOSED = Text(
    "That roll is no longer open to fate. No point was spent.",
    "Ödet rår inte längre på det slaget. Inget poäng gick åt.",
)


def reroll(
    actor: Member,
    roll_id: int,
    creature: Uid,
    attempts_seen: int,
    faces: Sequence[int] = (),
    token: FormToken = None,
) -> None:
    """If the roll also affects another player's character this only asks; the GM's own call is the nod."""
    with change(actor, token) as deed:
        sight = sight_of(deed, roll_id)
        roll, character = sight.roll, sight.roster.commanded(creature)
        if character not in sight.fated:
            raise Refused(_CLOSED)
        if len(roll.attempts.all()) != attempts_seen:
            raise Refused(
                Text(
                    "It has already been rolled again. No point was spent.",
                    "Det är redan omslaget. Inget poäng gick åt.",
                )
            )
        if faces and not (sight.is_mine and sight.is_seen):
            raise Refused(Text("Those dice are not yours to roll.", "De tärningarna är inte dina att slå."))
        if sight.needs_nod and character.fate_points:
            roll.stakes.filter(creature=character).update(asks_for_fate=True)
            touch_those_who_know(deed, roll, [])
            return
        text = Text("{name} spent a fate point on {roll}", "{name} offrade ett ödespoäng på {roll}")
        what = Text("a hidden roll", "ett dolt slag") if roll.audience == Audience.GM else sight.name
        entry = record(
            deed,
            character,
            "fate",
            text.format(name=character.name, roll=what),
            in_play=True,
            at_table=True,
            secret=not sight.is_public,
            confidant=None if sight.is_public else player_of(character),
            same_sheet=True,
        )
        ledger.post(character, entry, Currency.FATE, -1)
        touch(deed, character)  # Its balance is no secret.
        roll.stakes.update(asks_for_fate=False)
        attempt(deed, roll, faces, may_boost=waits_for_boost(deed, roll, sight.roller))
        follow_through(deed, roll, NOBODY)


def decline(actor: Member, roll_id: int, token: FormToken = None) -> None:
    """The GM shakes their head, or the player takes the request back."""
    with change(actor, token) as deed:
        sight = sight_of(deed, roll_id)
        own = [each for each in sight.concerned if commands(deed.actor, each)]
        if not own:
            raise PermissionDenied
        sight.roll.stakes.filter(creature__in=own).update(asks_for_fate=False)
        touch_those_who_know(deed, sight.roll, [])


def offer(actor: Member, roll_id: int, token: FormToken = None) -> None:
    """Let the players whom a hidden roll affects have it made again, still unseen."""
    with gm_change(actor, token) as deed:
        sight = sight_of(deed, roll_id)
        if not sight.is_open:
            raise Refused(_CLOSED)
        sight.roll.offered_to_fate = True
        sight.roll.save(update_fields=["offered_to_fate"])
        text = Text("Offered fate a hidden roll: {roll}", "Erbjöd ödet ett dolt slag: {roll}")
        deed.log("fate_offer", text.format(roll=sight.name), secret=True)
        touch_those_who_know(deed, sight.roll, [])

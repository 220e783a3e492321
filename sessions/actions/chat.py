"""Talking at the table, and being there."""

import re
from collections.abc import Sequence

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign import prepared
from campaign.access import require_player
from campaign.change import Deed, FormToken, change
from campaign.models import LogEntry, Member
from rolls.models import Audience
from rules import dice
from rules.play.trials import FreeRoll
from rules.text import Refused, Text
from sessions.actions.answers import BY_SERVER
from sessions.actions.plays import Hands, leaves_the_hand_alone, open_play, run
from sessions.models import Message, Presence
from sessions.roster import Roster, Uid
from sessions.tabletop import PRESENT_FOR

_STILL_HERE = (
    "UPDATE game_sessions_presence SET seen_at = $2 WHERE member_id = $1 AND seen_at > $3 RETURNING id"
)
_ROLL = re.compile(r"/(?:r|roll|slå)(?![^\W\d])\s*(.*)", re.IGNORECASE | re.DOTALL)


def say(
    actor: Member, text: str, token: FormToken = None, *, to_id: int | None = None, creature: Uid = ""
) -> LogEntry:
    """With `to_id` it is a whisper. `/r 2t6+1` rolls, for `creature` if given."""
    with change(actor, token) as deed:
        require_player(deed.actor)
        to = get_object_or_404(deed.campaign.members, pk=to_id) if to_id else None
        if to and to.is_unclaimed:
            # The GM makes that seat's link, and could so read what waits there.
            reason = Text("{name} has not taken their seat yet.", "{name} har inte tagit sin plats än.")
            raise Refused(reason.format(name=to.name))
        if command := _ROLL.fullmatch(text):
            rolled, label = dice.parse_leading(command[1])
            if to and not to.is_gm:
                raise Refused(
                    Text("A roll can only be whispered to the GM.", "Ett slag kan bara viskas till SL.")
                )
            return _roll(deed, creature, rolled, label, Audience.ROLLER if to else Audience.ALL)
        deed.only_adds_cards = True
        said = Text("Whispered", "Viskade") if to else Text("Wrote in the chat", "Skrev i chatten")
        entry = deed.log(
            "message", said, at_table=True, secret=bool(to), confidant=_player_in(deed.actor, to)
        )
        Message.objects.create(entry=entry, text=text, to=to)
        return entry


def _player_in(speaker: Member, listener: Member | None) -> Member | None:
    """Whose page must wake for a whisper, besides the GMs'."""
    return next((each for each in (listener, speaker) if listener and each and not each.is_gm), None)


def roll_dice(
    actor: Member,
    rolled: dice.Dice,
    label: str = "",
    token: FormToken = None,
    *,
    creature: Uid = "",
    audience: str = Audience.ALL,
    faces: Sequence[int] = (),
) -> LogEntry:
    with change(actor, token) as deed:
        require_player(deed.actor)
        if audience == Audience.GM and not deed.actor.is_gm:
            audience = Audience.BLIND
        if faces and audience == Audience.BLIND and not deed.actor.is_gm:
            raise Refused(BY_SERVER)
        return _roll(deed, creature, rolled, label, audience, faces)


def _roll(
    deed: Deed, creature: Uid, rolled: dice.Dice, label: str, audience: str, faces: Sequence[int] = ()
) -> LogEntry:
    roster = Roster(deed.actor)
    rollers = [roster.commanded(creature)] if creature else []
    deed.only_adds_cards = all(map(leaves_the_hand_alone, rollers))
    script = FreeRoll(
        str(rolled), Text.same(label) or Text("Dice", "Tärningar"), rollers[0].who if rollers else None
    )
    title = Text.join([*(Text.same(roller.name) for roller in rollers), script.label], ": ")
    return run(
        deed, open_play(deed, roster, script, title, rollers, audience=audience), Hands.of(rollers, faces)
    )


def show_up(member: Member) -> None:
    """The table's page says so every half minute. Only an arrival is news to the others."""
    now = timezone.now()
    if not prepared.run(_STILL_HERE, member.pk, now, now - PRESENT_FOR):
        with change(member, even_archived=True) as deed:
            Presence.objects.update_or_create(member=member, defaults={"seen_at": now})
            deed.touch("presence")

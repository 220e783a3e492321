"""Talking at the table."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.access import require_player
from campaign.change import Deed, FormToken, change
from campaign.models import LogEntry, Member
from common import prepared
from rolls.models import Audience
from rules import dice
from rules.play.trials import FreeRoll
from rules.text import NO_TEXT, Refused, Text
from sessions.models import Message
from sessions.play.answers import BY_SERVER
from sessions.play.chat_commands import Throw, understand
from sessions.play.plays import Hands, open_play, run
from sessions.play.table_access import Roster, Uid


def say(
    actor: Member, text: str, token: FormToken = None, *, to_id: int | None = None, creature: Uid = ""
) -> LogEntry:
    """With `to_id` it is a whisper. The text may be a command, and a roll is then for `creature` if given."""
    with change(actor, token) as deed:
        require_player(deed.actor)
        asked = understand(deed.actor, text, _reader(deed, to_id) if to_id else None)
        if isinstance(asked, Throw):
            return _roll(deed, creature, asked.dice, Text.same(asked.label), asked.audience)
        to = asked.to
        if to and to.is_unclaimed:
            # The GM makes that seat's link, and could so read what waits there.
            reason = Text("{name} has not taken their seat yet.", "{name} har inte tagit sin plats än.")
            raise Refused(reason.format(name=to.name))
        said = Text("Whispered", "Viskade") if to else Text("Wrote in the chat", "Skrev i chatten")
        entry = deed.log("message", said, at_table=True, secret=bool(to))
        prepared.insert([Message(entry=entry, text=asked.text, to=to)])
        deed.touch_readers_of(entry, "table")
        return entry


def _reader(deed: Deed, member_id: int) -> Member:
    reader = get_object_or_404(Member.with_former, campaign=deed.campaign, pk=member_id)
    if reader.left_at:
        reason = Text(
            "{name} has left the campaign, so nothing was sent.",
            "{name} har lämnat kampanjen, så inget skickades.",
        )
        raise Refused(reason.format(name=reader.name))
    return reader


def remove_message(actor: Member, entry_id: int, token: FormToken = None) -> None:
    """For its writer, or a GM who can read it. Whoever removed it is left with a way to put it back."""
    with change(actor, token) as deed:
        _set_remover(deed, entry_id, deed.actor)


def put_message_back(actor: Member, entry_id: int, token: FormToken = None) -> None:
    with change(actor, token) as deed:
        _set_remover(deed, entry_id, None)


def _set_remover(deed: Deed, entry_id: int, remover: Member | None) -> None:
    seen = deed.campaign.log.seen_by(require_player(deed.actor), removed_too=True)
    entry = get_object_or_404(seen, pk=entry_id, message__isnull=False)
    if not may_remove(deed.actor, entry):
        raise PermissionDenied(_("Only its writer or a game master may remove a message."))
    Message.objects.filter(entry=entry).update(removed_by=remover)
    deed.touch_readers_of(entry, "table")


def may_remove(member: Member, message: LogEntry) -> bool:
    return member.is_gm or (message.actor_id == member.pk and not member.is_spectator)


def roll_dice(
    actor: Member,
    rolled: dice.Dice,
    label: Text = NO_TEXT,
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
    deed: Deed, creature: Uid, rolled: dice.Dice, label: Text, audience: str, faces: Sequence[int] = ()
) -> LogEntry:
    roster = Roster(deed.actor)
    rollers = [roster.commanded(creature)] if creature else []
    script = FreeRoll(str(rolled), label or Text("Dice", "Tärningar"), rollers[0].who if rollers else None)
    title = Text.join([*(Text.same(roller.name) for roller in rollers), script.label], ": ")
    return run(
        deed, open_play(deed, roster, script, title, rollers, audience=audience), Hands.of(rollers, faces)
    )

"""Talking at the table."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.access import require_player
from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member
from common import statements
from rolls.models import Audience
from rules import dice
from rules.play.trials import FreeRoll
from rules.text import NO_TEXT, Refused, Text
from sessions.models import Message
from sessions.play.answers import BY_SERVER
from sessions.play.chat_commands import RollCommand, understand
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.table_access import TableAccess, Uid


def say(
    actor: Member, text: str, token: FormToken = None, *, to_id: int | None = None, creature: Uid = ""
) -> LogEntry:
    """With `to_id` it is a whisper. The text may be a command, and a roll is then for `creature` if given."""
    with change(actor, token) as changing:
        require_player(changing.actor)
        asked = understand(changing.actor, text, _reader(changing, to_id) if to_id else None)
        if isinstance(asked, RollCommand):
            return _roll(changing, creature, asked.dice, Text.same(asked.label), asked.audience)
        to = asked.to
        if to and to.is_unclaimed:
            # The GM makes that seat's link, and could so read what waits there.
            reason = Text("{name} has not taken their seat yet.", "{name} har inte tagit sin plats än.")
            raise Refused(reason.format(name=to.name))
        said = Text("Whispered", "Viskade") if to else Text("Wrote in the chat", "Skrev i chatten")
        entry = changing.log(LogKind.MESSAGE, said, at_table=True, secret=bool(to))
        statements.insert([Message(entry=entry, text=asked.text, to=to)])
        changing.notify_readers_of(entry, "table")
        return entry


def _reader(changing: CampaignChange, member_id: int) -> Member:
    reader = get_object_or_404(Member.with_former, campaign=changing.campaign, pk=member_id)
    if reader.left_at:
        reason = Text(
            "{name} has left the campaign, so nothing was sent.",
            "{name} har lämnat kampanjen, så inget skickades.",
        )
        raise Refused(reason.format(name=reader.name))
    return reader


def remove_message(actor: Member, entry_id: int, token: FormToken = None) -> None:
    """For its writer, or a GM who can read it. Whoever removed it is left with a way to put it back."""
    with change(actor, token) as changing:
        _set_remover(changing, entry_id, changing.actor)


def put_message_back(actor: Member, entry_id: int, token: FormToken = None) -> None:
    with change(actor, token) as changing:
        _set_remover(changing, entry_id, None)


def _set_remover(changing: CampaignChange, entry_id: int, remover: Member | None) -> None:
    seen = changing.campaign.log.seen_by(require_player(changing.actor), removed_too=True)
    entry = get_object_or_404(seen, pk=entry_id, message__isnull=False)
    if not may_remove(changing.actor, entry):
        raise PermissionDenied(_("Only its writer or a game master may remove a message."))
    Message.objects.filter(entry=entry).update(removed_by=remover)
    changing.notify_readers_of(entry, "table")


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
    with change(actor, token) as changing:
        require_player(changing.actor)
        if audience == Audience.GM and not changing.actor.is_gm:
            audience = Audience.BLIND
        if faces and audience == Audience.BLIND and not changing.actor.is_gm:
            raise Refused(BY_SERVER)
        return _roll(changing, creature, rolled, label, audience, faces)


def _roll(
    changing: CampaignChange,
    creature: Uid,
    rolled: dice.Dice,
    label: Text,
    audience: str,
    faces: Sequence[int] = (),
) -> LogEntry:
    table = TableAccess(changing.actor)
    rollers = [table.commanded(creature)] if creature else []
    script = FreeRoll(str(rolled), label or Text("Dice", "Tärningar"), rollers[0].who if rollers else None)
    title = Text.join([*(Text.same(roller.name) for roller in rollers), script.label], ": ")
    return run(
        changing,
        open_play(changing, table, script, title, rollers, audience=audience),
        AutoRoll.of(rollers, faces),
    )

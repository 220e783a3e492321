"""Undo from a receipt or the log: of all that one tap did, whomever it was done to."""

from django.shortcuts import get_object_or_404

from campaign.change import FormToken, change
from campaign.models import LogEntry, Member, Undo
from characters.models import Character
from characters.undo.reversals import undo_entry
from sessions.play import gm_overrides


def undo_whole(actor: Member, entry_id: int, reason: str = "", token: FormToken = None) -> list[LogEntry]:
    """Gives the reversals. If one of the entries cannot be undone, none is."""
    with change(actor, token) as changing:
        log = changing.campaign.log.seen_by(changing.actor)
        entry = get_object_or_404(log, pk=entry_id)
        if not changing.actor.is_gm:
            character = get_object_or_404(Character.with_retired.filter(history=entry)[:1])
            return [undo_entry(actor, character, entry.pk, reason)]
        standing = []
        if joint := getattr(entry, "joint", None):
            standing = list(log.filter(joint__first=joint.first_id, undo=Undo.GM, reversal=None))
        return [gm_overrides.undo(actor, each.pk, reason) for each in standing or [entry]]

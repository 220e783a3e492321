"""Undo from a receipt or the log, where the entry alone says what is meant."""

from django.shortcuts import get_object_or_404

from campaign.change import FormToken
from campaign.models import LogEntry, Member
from characters.actions.reversals import undo_entry
from characters.models import Character
from sessions.actions import last_word


def undo(actor: Member, entry_id: int, token: FormToken = None) -> LogEntry:
    if actor.is_gm:
        return last_word.undo(actor, entry_id, token=token)
    concerned = Character.with_retired.filter(campaign=actor.campaign_id, history=entry_id)
    return undo_entry(actor, get_object_or_404(concerned[:1]), entry_id, token=token)

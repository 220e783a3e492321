from sessions.models.fights import Combatant, Fight, Slot, TurnTaken
from sessions.models.planning import Answer, CalendarFeed, Reply
from sessions.models.table import GameSession, Message, Play, Presence
from sessions.models.wrap_up import Share, Stash, WrapUp

__all__ = [
    "Answer",
    "CalendarFeed",
    "Combatant",
    "Fight",
    "GameSession",
    "Message",
    "Play",
    "Presence",
    "Reply",
    "Share",
    "Slot",
    "Stash",
    "TurnTaken",
    "WrapUp",
]

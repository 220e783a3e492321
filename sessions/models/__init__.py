from sessions.models.fights import ActionTaken, Combatant, Fight, Slot, TurnTaken
from sessions.models.planning import Answer, CalendarFeed, Reply
from sessions.models.table import FollowUp, GameSession, Message, Play, Presence
from sessions.models.wrap_up import Reward, Share, Stash, WrapUp

__all__ = [
    "ActionTaken",
    "Answer",
    "CalendarFeed",
    "Combatant",
    "Fight",
    "FollowUp",
    "GameSession",
    "Message",
    "Play",
    "Presence",
    "Reply",
    "Reward",
    "Share",
    "Slot",
    "Stash",
    "TurnTaken",
    "WrapUp",
]

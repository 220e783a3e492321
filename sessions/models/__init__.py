from sessions.models.fights import Combatant, Fight, Slot, TurnTaken
from sessions.models.table import GameSession, Message, Play, Presence

__all__ = ["Combatant", "Fight", "GameSession", "Message", "Play", "Presence", "Slot", "TurnTaken"]

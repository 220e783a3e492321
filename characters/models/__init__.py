from characters.models import losses, magic, uploads
from characters.models.adjustments import Adjustment
from characters.models.creatures import Character, Creature, PrivateNotes
from characters.models.effects import ActiveEffect, Ending
from characters.models.gear import Item
from characters.models.improvements import Improvement
from characters.models.joints import Joint
from characters.models.ledger import Currency, LedgerEntry
from characters.models.loans import LoanEnding
from characters.models.participants import DeathSave, RollParticipant
from characters.models.successions import Succession
from characters.models.things import MagicThing
from characters.models.vitals import VitalEvent

__all__ = [
    "ActiveEffect",
    "Adjustment",
    "Character",
    "Creature",
    "Currency",
    "DeathSave",
    "Ending",
    "Improvement",
    "Item",
    "Joint",
    "LedgerEntry",
    "LoanEnding",
    "MagicThing",
    "PrivateNotes",
    "RollParticipant",
    "Succession",
    "VitalEvent",
    "losses",
    "magic",
    "uploads",
]

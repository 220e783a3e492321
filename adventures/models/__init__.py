from adventures.models.loot import Claim, Hoard, Loot, LootLine, LootShowing
from adventures.models.places import Adventure, Place, Rest, Spot, Trap, TrapSprung, TrapState

__all__ = [
    "Adventure",
    "Claim",
    "Hoard",
    "Loot",
    "LootLine",
    "LootShowing",
    "Place",
    "Rest",
    "Spot",
    "Trap",
    "TrapSprung",
    "TrapState",
]

"""Adventures and their places, traps and hoards, and loot."""

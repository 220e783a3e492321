"""Monsters: the stat block, the creature that follows from it, and its worth in FP."""

"""Settling an evening: points, loot and the recap."""

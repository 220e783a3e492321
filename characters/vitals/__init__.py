"""Wounds, rests, effects and game time."""

"""Portraits, the printed sheet and the character file."""

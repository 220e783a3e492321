"""Spells, miracles and turning."""

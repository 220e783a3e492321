"""Drains and lapses."""

"""Outlines of what GMs already have."""

"""Creatures in play: sheets, improvements, ledgers, gear and vitals.

Its Python names are internal.
"""

"""Creatures in play: sheets, improvements, ledgers, gear and vitals."""

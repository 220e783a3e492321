"""The GM's named bonuses and penalties."""

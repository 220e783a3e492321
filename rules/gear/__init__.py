"""Coins, shopping and loot."""

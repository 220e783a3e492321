"""Figures for what happens in play, beyond the numbers of a sheet."""

from rules import dice

DEFENSIVE_ATTACK = -4
DEFENSIVE_DEFENCE = 2
BOOSTED_DEFENSIVE_DEFENCE = 4
REFOCUS_INITIATIVE = 5
FALL_DIE = dice.D6
FALL_METRES = 6

BOOST_DIE = dice.D6
BOOST_FROM_LEVELS = (1, 6, 11, 16)
"""A hero point rolls one more die from each of these levels, and adds the best."""
HERO_POINT_GOLD_PER_LEVEL = 100

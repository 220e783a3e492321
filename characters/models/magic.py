"""Which spells are known, and which can be learnt."""

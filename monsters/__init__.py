"""The bestiary, the monster builder and conversion from other d20 games."""

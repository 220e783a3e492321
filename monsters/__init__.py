"""The bestiary, the monster builder and conversion from other d20 games.

Its Python names are internal, but for the names in `monsters.conversion.__all__`.
"""

"""Game sessions: the live table, fights, re-rolls and chat.

Its Python names are internal.
"""

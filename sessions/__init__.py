"""Game sessions: the live table, fights, re-rolls and chat."""

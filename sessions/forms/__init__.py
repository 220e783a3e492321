"""The forms of the table, and of the time between games."""

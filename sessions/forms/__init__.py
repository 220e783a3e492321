"""The forms of the table."""

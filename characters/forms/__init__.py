"""The forms of the character pages."""

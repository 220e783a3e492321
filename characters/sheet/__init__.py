"""A character's own page and its texts."""

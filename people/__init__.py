"""People and characters coming and going."""

"""Making a character, and deciding who plays it."""

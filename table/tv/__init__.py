"""The TV: its pairing, and the pages that need no sign-in."""

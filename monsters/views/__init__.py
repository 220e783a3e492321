"""Pages for game masters only."""

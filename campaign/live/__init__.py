"""Live updates: a signal says what changed, never how. The browser then fetches what it may see."""

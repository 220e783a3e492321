"""Live updates: a signal says what changed, never how. Each socket then finds out what its viewer may see."""

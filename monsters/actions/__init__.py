"""Every write to monsters and prepared encounters."""

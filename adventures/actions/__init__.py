"""Every write to an adventure."""

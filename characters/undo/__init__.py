"""Taking back a log entry."""

"""Planning game sessions, answering, and the calendar feed."""

"""Energy drain, lapses of faith and atonement."""

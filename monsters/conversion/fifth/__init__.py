"""5th edition. Each form has a reader that fills in `statistics.Statistics`."""

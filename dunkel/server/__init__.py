"""Serving: where to listen, the workers, the log, health probes and error pages."""

"""Reading what people send: bytes, JSON, and saying where something is wrong."""

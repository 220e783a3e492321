"""The operations. Each calls an action; none decides what is allowed or what the rules say."""

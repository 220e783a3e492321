"""A lived-in campaign, made through the same actions as a real one."""

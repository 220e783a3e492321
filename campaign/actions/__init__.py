"""Every write to campaigns and their members."""

"""The pages of campaigns and their members."""

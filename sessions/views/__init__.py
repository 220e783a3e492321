"""The pages of the table, and of the time between games. Each module lists its own routes."""

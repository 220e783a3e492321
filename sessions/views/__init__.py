"""The pages of the table. Each module lists its own routes."""

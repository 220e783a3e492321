"""The pages about characters. Each module lists its own routes."""

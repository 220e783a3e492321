"""The game as pure Python, with its tables as TOML."""

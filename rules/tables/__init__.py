"""The game's tables as TOML, their shapes, and house rules laid over them."""

"""The game as pure Python, with its tables as TOML.

Its Python names are internal, but for `Text` and `Refused` in `rules.text`.
"""

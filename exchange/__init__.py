"""How a campaign leaves and enters the server: the archive and the JSON API.

Its Python names are internal.
"""

"""The project: settings, routes, server, command line and the built-in database.

Its Python names are internal.
"""

"""Users and signing in.

Its Python names are internal.
"""

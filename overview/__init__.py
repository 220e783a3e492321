"""Pages and actions that span the other apps.

Its Python names are internal.
"""

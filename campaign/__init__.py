"""Campaigns, members, invitations, house rules, the log and live updates.

Its Python names are internal.
"""

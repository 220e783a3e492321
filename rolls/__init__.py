"""Every die rolled in a campaign.

Its Python names are internal.
"""

"""The journal: pages of places, people, quests and handouts, and the chronicle.

Its Python names are internal.
"""

"""The journal: pages of places, people, quests and handouts, and the chronicle."""

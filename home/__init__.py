"""A campaign's home: the party, the log and the settings, and the list of one's campaigns."""

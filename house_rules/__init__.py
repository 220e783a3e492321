"""A campaign's own entries, and its changes to the book's."""

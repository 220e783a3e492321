"""What the API answers, made from what the pages are given. Every field name is a promise."""

"""What happens at the table.

A *script* freezes the numbers of one play, such as an attack. Run on a `Stage`, it asks for rolls by name and
states what follows from them. Running it again with another answer is how a re-roll is undone.
"""

"""What a creature is made of, and the numbers that follow."""

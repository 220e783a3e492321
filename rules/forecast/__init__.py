"""How a fight is likely to go: it is played many times, with the numbers that the table would use."""

"""The purse, the shop and what is carried."""

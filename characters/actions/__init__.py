"""Every write to a creature. A function that takes a `Deed` is a step of an action, and checks no rights."""

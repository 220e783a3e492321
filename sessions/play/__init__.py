"""What happens at the table. A function that takes a `Deed` is a step of an action, and checks no rights."""

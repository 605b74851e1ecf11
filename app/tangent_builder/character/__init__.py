"""A character as a list of choices, and the ways to change it."""

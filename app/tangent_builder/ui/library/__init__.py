"""The screens that list characters and show a file."""

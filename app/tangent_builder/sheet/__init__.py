"""The printed character sheet."""

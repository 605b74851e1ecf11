"""Trying a variant of a character, beside the original."""

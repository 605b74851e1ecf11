"""The character, the rulebook, and `evaluate`, which turns choices into all that a person sees."""

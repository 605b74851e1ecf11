"""Invocations, special abilities and free casting."""

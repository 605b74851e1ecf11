"""Choosing an archetype, and one of several generated characters."""

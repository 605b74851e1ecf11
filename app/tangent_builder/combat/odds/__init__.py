"""The exact odds of an attack and of a duel."""

"""The Combat screen: the odds of an attack, an account of one, and a duel."""

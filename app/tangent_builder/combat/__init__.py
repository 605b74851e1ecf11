"""Attacks: what happened, the odds, and what to do."""

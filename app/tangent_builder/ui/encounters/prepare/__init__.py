"""Putting fighters on the sides of an encounter."""

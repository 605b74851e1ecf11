"""Dice, attacks and their exact odds."""

"""Dice, rolls and the chances of their totals."""

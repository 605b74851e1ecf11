"""Paper for the GM: a screen, NPC cards and the encounter sheet."""

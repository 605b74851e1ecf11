"""The screen on which a character is built."""

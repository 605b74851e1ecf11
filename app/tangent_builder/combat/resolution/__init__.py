"""One attack, from its dice to its effects."""

"""A character's attack rows."""

"""A character's ids, looked up in the rulebook."""

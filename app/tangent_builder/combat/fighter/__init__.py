"""A character as a party to a fight."""

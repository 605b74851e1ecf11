"""Which attack, and which way of making it, does the most."""

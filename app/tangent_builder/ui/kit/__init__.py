"""The parts that every screen is made of. They know nothing of characters or screens."""

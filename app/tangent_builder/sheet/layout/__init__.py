"""The building blocks of a page. They know nothing of the game."""

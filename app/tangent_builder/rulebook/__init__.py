"""The game's content: its schema, its packs, and the checks on them."""

"""An offline character builder for the Tangent role-playing game."""

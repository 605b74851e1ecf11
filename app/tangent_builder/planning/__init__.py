"""What could be taken next, and ways to spend what is left."""

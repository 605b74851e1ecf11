"""A character's earlier versions, and what the library can no longer read."""

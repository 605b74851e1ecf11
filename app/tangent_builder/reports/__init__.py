"""Characters, campaigns and entries in words."""

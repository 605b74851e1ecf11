"""Character, campaign and pack files."""

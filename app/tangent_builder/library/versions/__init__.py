"""The other versions of a character: earlier ones, and a variant."""

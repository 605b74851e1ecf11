"""The GM's desk: reviewing what players hand in, and the party."""

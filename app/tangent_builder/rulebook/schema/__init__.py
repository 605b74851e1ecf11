"""The schema of a rule pack."""

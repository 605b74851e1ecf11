"""The step for skills and specializations."""

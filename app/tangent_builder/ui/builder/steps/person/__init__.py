"""The step for looks and story."""

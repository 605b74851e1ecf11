"""The step for weapons, armor and gear."""

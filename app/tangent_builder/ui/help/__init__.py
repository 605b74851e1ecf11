"""The help window, and the words that explain themselves on hover."""

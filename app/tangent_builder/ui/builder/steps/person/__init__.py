"""The step for looks, story and companions."""

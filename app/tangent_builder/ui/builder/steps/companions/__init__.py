"""The step for companions and vehicles."""

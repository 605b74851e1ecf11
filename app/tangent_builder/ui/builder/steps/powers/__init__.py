"""The step for disciplines, invocations and special abilities."""

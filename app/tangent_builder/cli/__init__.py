"""The `tangent` command."""

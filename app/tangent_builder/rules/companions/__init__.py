"""Companions and vehicles, each evaluated as a build of its own inside its owner's."""

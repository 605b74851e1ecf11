"""The characters kept on this machine."""

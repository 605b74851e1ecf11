"""The borrowed damage systems and their comparison. Nothing here knows one system from another."""

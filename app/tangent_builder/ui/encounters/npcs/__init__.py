"""Listing, showing and editing NPCs."""

"""What is shown of an NPC."""

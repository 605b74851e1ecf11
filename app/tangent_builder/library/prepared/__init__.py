"""What a GM prepares, and no player is handed: NPCs, and encounters with their fights."""

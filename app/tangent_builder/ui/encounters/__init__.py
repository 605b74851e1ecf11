"""The Encounters screen: NPCs, preparing a fight, its forecast, and running it."""

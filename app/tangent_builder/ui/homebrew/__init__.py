"""The homebrew editor: packs, their entries, and a form for each kind."""

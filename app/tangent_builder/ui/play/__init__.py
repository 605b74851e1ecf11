"""Play mode: the sheet as one live screen."""

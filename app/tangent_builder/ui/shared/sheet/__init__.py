"""The character sheet on screen: `contents` says what is on it, `layout` where, and `view` paints it."""

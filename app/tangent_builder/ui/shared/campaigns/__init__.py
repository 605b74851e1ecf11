"""Campaigns in the window: editing, handing out, importing and building against them."""

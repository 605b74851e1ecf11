"""Will this kill the party? The forecast of an encounter, its grid and its tuning."""

"""NPCs, evaluated as builds with no budget: rulings N1 and N2."""

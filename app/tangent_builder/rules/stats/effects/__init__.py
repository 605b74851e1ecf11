"""Effects, stances and immunities, and what switches them on."""

"""Which damage system a sheet adds a page for. No cost, stat or verdict rests on it."""

from tangent_builder.text import did_you_mean

OWN = "tangent"
SYSTEMS = (OWN, "force-blocked", "zones-and-stress", "action")


def chosen(*wishes: str | None) -> str:
    """The first that names a system."""
    return next((wish for wish in wishes if wish and wish in SYSTEMS), OWN)


def not_a_system(name: str) -> str:
    way_out = did_you_mean(name.casefold(), SYSTEMS, f"The systems are {', '.join(SYSTEMS)}.", cutoff=0.5)
    return f'"{name[:80]}" is not a damage system. {way_out}'

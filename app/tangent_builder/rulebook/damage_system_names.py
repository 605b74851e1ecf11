"""Which damage system a sheet adds a page for. No cost, stat or verdict rests on it."""

from difflib import get_close_matches

OWN = "tangent"
SYSTEMS = (OWN, "force-blocked", "zones-and-stress", "action")


def chosen(*wishes: str | None) -> str:
    """The first that names a system."""
    return next((wish for wish in wishes if wish and wish in SYSTEMS), OWN)


def not_a_system(name: str) -> str:
    near = get_close_matches(name[:80].casefold(), SYSTEMS, n=1, cutoff=0.5)
    way_out = f'Did you mean "{near[0]}"?' if near else f"The systems are {', '.join(SYSTEMS)}."
    return f'"{name[:80]}" is not a damage system. {way_out}'

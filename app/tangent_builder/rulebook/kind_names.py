"""The kinds of entry, in words."""

_NAMES = {
    **{kind: f"companion {kind}" for kind in ("chassis", "form", "function", "part")},
    **{kind: f"vehicle {kind}" for kind in ("frame", "refit")},
    "vehicle-part": "vehicle part",
}


def kind_name(kind: str) -> str:
    """Such as "feature" or "companion part"."""
    return _NAMES.get(kind, kind)

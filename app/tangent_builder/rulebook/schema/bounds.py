"""How large a homebrew entry may be. Within these, every character is worked out in good time."""

MAX_ENTRIES = 500
"""In one table of a pack."""
MAX_ITEMS = 100
"""In one list or table of an entry."""
MAX_NAME = 100
MAX_TEXT = 2_000
MAX_DICE = 40
MAX_SIDES = 100
MAX_GRANTED = 50
"""The ranks that one entry brings with it, however indirectly."""
MAX_SKILL_CHAIN = 10
# The search for the lowest price grows with the product of all the picks that a character has.
MAX_FEATURE_PICKS = {"species": 3, "origin": 2, "faction": 4, "occupation": 2}
MAX_RECOMMENDED_PICKS = 4
MAX_IMPLANTED_FEATURES = 4

_ANY_NUMBER = (0, 9_999)
_SIGNED = (-999, 999)
_RANGES = {
    "abilities": (-20, 20),
    "above": (-20, 20),
    "add": _SIGNED,
    "amount": _SIGNED,
    "base": _SIGNED,
    "brings_from_rank": (1, 20),
    "by_stage": (-9_999, 99_999),
    "count": (1, 20),
    "credits": (0, 999_999_999),
    "die": (0, MAX_SIDES),
    "die_steps": (-10, 10),
    "free_features": (0, 1),
    "free_traits": (0, 4),
    "agility": (-20, 20),
    "grows": (-10, 10),
    "handling": (-20, 20),
    "range": (0, 99_999),
    "rating": (0, 20),
    "extra_tech_level": (0, 20),
    "pool_percent": (1, 100),
    "skills": (0, 20),
    "limit": (1, 20),
    "meta_level": (0, 20),
    "min": _SIGNED,
    "mobility": (-99, 0),
    "movement": (-99, 0),
    "per": (-20, 20),
    "per_rank": _SIGNED,
    "per_stage": _SIGNED,
    "points": (0, 999),
    "rank_die": (2, MAX_SIDES),
    "ranks": (1, 20),
    "sets": (0, 20),
    "sides": (1, MAX_SIDES),
    "size_steps": (-10, 10),
    "steps_per_rank": (0, 10),
    "stigma": _SIGNED,
    "tech_level": (0, 20),
    "times_walk": (0, 20),
    "wealth": _SIGNED,
}


# A drawback gives BP, and a cheap frame lowers the CR.
_SIGNED_KEYS = (("CompanionPart", "bp"), ("VehicleFrame", "cr"))


def range_of(key: str, model: str = "") -> tuple[int, int]:
    """The least and the most for a number under this key, in the record class of that name."""
    return _SIGNED if (model, key) in _SIGNED_KEYS else _RANGES.get(key, _ANY_NUMBER)


def longest(key: str) -> int:
    return MAX_NAME if key in ("id", "name") else MAX_TEXT

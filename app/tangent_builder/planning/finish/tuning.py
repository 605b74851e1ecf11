"""Taste: what makes a good character, where the rules leave it open."""

from functools import cache

from tangent_builder.bundled import RESOURCES
from tangent_builder.rulebook.schema.base import Id, Record


class Tuning(Record):
    defense: Id
    staples: dict[Id, float]
    """Skills that anyone is glad of."""
    weapons: dict[Id, float]
    """Skills that make a main attack."""
    abilities: dict[Id, float]
    """What an ability is worth beside its skills, in ranks."""
    ability_ladder: tuple[tuple[int, int], ...]
    """The order of buying: an ability's place in the concept, and the score to reach."""
    ability_share: float
    feature_share: float
    skills: int
    """How many are enough."""
    side_rank: int
    power_rank: int
    invocations: int
    usual_cr: int
    worth: dict[str, float]
    """Of an effect, by the kind of its target."""
    suits: dict[Id, tuple[Id, ...]]
    """Entries that are of use only with one of these skills, though they do not require it."""
    shunned: tuple[Id, ...]
    for_autofire: tuple[Id, ...]
    """Entries that are of use only with an automatic weapon."""
    weapon_choices: tuple[Id, ...]
    """Entries whose free text names a weapon."""
    words: dict[Id, tuple[str, ...]]
    """Answers for other entries that ask for free text."""
    given_names: tuple[tuple[str, ...], ...]
    family_names: tuple[tuple[str, ...], ...]


@cache
def tuning() -> Tuning:
    return Tuning.model_validate_json((RESOURCES / "finish.json").read_bytes())

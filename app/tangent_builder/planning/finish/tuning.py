"""Taste: what makes a good character, where the rules leave it open."""

from functools import cache

from pydantic import JsonValue

from tangent_builder.bundled import RESOURCES
from tangent_builder.rulebook.schema.archetypes import Priority
from tangent_builder.rulebook.schema.base import Id, Record

Ladder = tuple[tuple[int, int], ...]
"""The order of buying: an ability's place in the concept, and the score to reach."""


class Tuning(Record):
    defense: Id
    staples: dict[Id, float]
    """Skills that anyone is glad of."""
    weapons: dict[Id, float]
    """Skills that make a main attack."""
    abilities: dict[Id, float]
    """What an ability is worth beside its skills, in ranks."""
    ability_ladders: tuple[Ladder, ...]
    """A character climbs one of them. An award goes by the first."""
    ability_share: tuple[float, float]
    """The least and the most."""
    hardiness: dict[Priority, tuple[float, float]]
    """The least and the most that is bought of Vitality or Health, as shares of what can be."""
    combat_features: dict[Priority, float]
    """What a feature of `combat_category` is worth to an archetype, beside its effects."""
    combat_category: Id
    fighting_abilities: tuple[Id, ...]
    """A species that is weak in these does not suit an archetype that lives by combat."""
    disadvantage_counts: tuple[int, ...]
    gear_share: float
    """How much of its archetype's gear a character has."""
    spare_gear: tuple[Id, ...]
    """A character may have one of these, beside its archetype's."""
    gifts: tuple[Id, ...]
    """For a feature that gives any one item."""
    spare_weapons: tuple[Id, ...]
    """For a weapon skill that the archetype's kit has nothing for."""
    feature_share: float
    skills: int
    """How many are enough."""
    side_rank: int
    power_rank: int
    invocations: int
    caster_invocations: int
    """For an archetype that rests on its powers."""
    usual_cr: int
    worth: dict[str, float]
    """Of an effect, by the kind of its target."""
    suits: dict[Id, tuple[Id, ...]]
    """Entries that are of use only with one of these skills, though they do not require it."""
    shunned: tuple[Id, ...]
    for_autofire: tuple[Id, ...]
    """Entries that are of use only with an automatic weapon."""
    for_two_weapons: tuple[Id, ...]
    """Entries that are of use only with a weapon in each hand."""
    for_casters: tuple[Id, ...]
    """Entries that are of use only with an invocation."""
    for_weapon_skills: tuple[Id, ...]
    """Entries whose chosen skill must be one of `weapons`."""
    weapon_choices: tuple[Id, ...]
    """Entries whose free text names a weapon."""
    words: dict[Id, tuple[str, ...]]
    """Answers for other entries that ask for free text."""
    companion_forms: dict[str, tuple[Id, ...]]
    """The forms that suit a word in a companion's name or notes. Those under "" suit any other."""
    companion_functions: dict[Id, tuple[Id, ...]]
    """Those that suit each form."""
    companion_skills: dict[Id, int]
    """What any companion that has BP to spare learns, and to what rank."""
    companion_names: tuple[str, ...]
    modest_vehicles: dict[str, dict[str, JsonValue]]
    """Designs by name, for one whose Wealth covers no ready-made one."""
    given_names: tuple[tuple[str, ...], ...]
    family_names: tuple[tuple[str, ...], ...]


@cache
def tuning() -> Tuning:
    return Tuning.model_validate_json((RESOURCES / "finish.json").read_bytes())

"""What a species, origin, faction or occupation is strong in and good for, worked out from its data."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rulebook.schema.backgrounds import Background, Faction, Species
from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.text import counted, signed

_MOST_ARCHETYPES = 4
_FAST_WALK, _HIGH_LEVEL, _RICH = 40, 4, 3
_MODES = {"fly": "Flies", "swim": "Swims", "climb": "Climbs", "burrow": "Burrows"}
# Their subgroups would make too many chips.
_FAMILIES = ("combat", "social", "metafocus")
# A pool trains a group if it lists this many of its skills, or half of them.
_SKILLS_OF_A_GROUP = 3


class Strength(NamedTuple):
    topic: str
    """What a list may be filtered by."""
    text: str


@lru_cache(maxsize=1024)
def strengths(book: Rulebook, kind: str, key: str) -> tuple[Strength, ...]:
    entry, found = book.backgrounds[kind][key], []
    if isinstance(entry, Species):
        found += _of_species(book, entry)
    # Alone, "Mental" would read as the discipline.
    disciplines = {each.name for each in book.disciplines.values()}
    for name in _groups(book, entry):
        found.append(Strength(f"{name} skills", f"{name} skills" if name in disciplines else name))
    if isinstance(entry, Species | Faction):
        for name, level in (("Tech Level", entry.tech_level), ("Meta Level", entry.meta_level)):
            if level and level >= _HIGH_LEVEL:
                found.append(Strength(name, f"{name} {level}"))
    if entry.wealth >= _RICH:
        found.append(Strength("Wealth", f"Wealth {signed(entry.wealth)}"))
    return tuple(found)


def weaknesses(book: Rulebook, entry: Background) -> list[str]:
    found = [f"Wealth {signed(entry.wealth)}"] if entry.wealth < 0 else []
    if isinstance(entry, Species):
        found += [f"{book.abilities[key].name} {add}" for key, add in entry.abilities.items() if add < 0]
        found += [f"No {book.abilities[key].name}" for key in entry.non_abilities]
        grants = (*entry.grants, *book.species_types[entry.type].grants)
        found += [book.name(each.entry) for each in grants if kind_of(each.entry) == "disadvantage"]
        found += [f"{name.replace('-', ' ').capitalize()} stigma {add}" for name, add in entry.stigma.items()]
    return list(dict.fromkeys(found))


@lru_cache(maxsize=1024)
def good_for(book: Rulebook, kind: str, key: str) -> tuple[Archetype, ...]:
    """The archetypes that it does most for, the best first. Empty if it favors none."""
    entry = book.backgrounds[kind][key]
    skills, features = _skills(book, entry), {id_of(ref) for ref in entry.recommends}
    scores = entry.abilities if isinstance(entry, Species) else {}
    lacking = set(entry.non_abilities if isinstance(entry, Species) else ())
    features |= {id_of(each.entry) for each in getattr(entry, "grants", ())}

    def fit(archetype: Archetype) -> float:
        if lacking.intersection(archetype.primary):
            return 0
        return (
            4 * (key in getattr(archetype, f"{kind}s", ()))
            + 2 * sum(scores.get(each, 0) for each in archetype.primary) / max(len(archetype.primary), 1)
            + sum(scores.get(each, 0) for each in archetype.secondary) / max(len(archetype.secondary), 1)
            + 2 * len(skills.intersection(archetype.skills)) / max(len(archetype.skills), 1)
            + len(features.intersection(archetype.features))
        )

    fits = {each.id: fit(each) for each in book.archetypes.values()}
    best = sorted((each for each in fits if fits[each] >= 2), key=lambda each: -fits[each])
    return tuple(book.archetypes[each] for each in best[:_MOST_ARCHETYPES])


def _of_species(book: Rulebook, species: Species) -> list[Strength]:
    raised = sorted((each for each in species.abilities.items() if each[1] > 0), key=lambda each: -each[1])
    found = [Strength(book.abilities[key].name, f"{book.abilities[key].name} +{add}") for key, add in raised]
    if picks := species.ability_picks:
        found.append(Strength("Abilities of your choice", f"+{picks.count} to place"))
    inborn = (book.perk(grant.entry) for grant in species.grants)
    if any(isinstance(each, Feature) and each.key_abilities for each in inborn):
        found.append(Strength("Powers", "Powers"))
    found += [Strength(word, word) for mode, word in _MODES.items() if mode in species.speed]
    if species.speed.get("walk", 0) >= _FAST_WALK:
        found.append(Strength("Speed", f"Walk {species.speed['walk']} ft"))
    if species.size and species.size != book.numbers.default_size:
        found.append(Strength(f"Size: {book.sizes[species.size].name}", book.sizes[species.size].name))
    if picked := sum(each.count for each in species.feature_picks if not each.bp):
        found.append(Strength("Free features", counted(picked, "free feature")))
    return found


def _skills(book: Rulebook, entry: Background) -> set[str]:
    """Those that it names for its points or gives a bonus to. A pool for any skill favors none."""
    refs = [ref for pool in entry.pools for ref in pool.skills if ref != "group.any"]
    return set(book.skills_in((*refs, *(each.to for each in entry.effects if each.add > 0))))


def _groups(book: Rulebook, entry: Background) -> list[str]:
    """The groups of skills that it trains, the one that it covers best first."""

    def family(skill: str) -> str:
        group = book.skills[skill].group
        return next((each for each in _FAMILIES if f"group.{each}" in book.skill_refs[skill]), group)

    own, every = Counter(map(family, sorted(_skills(book, entry)))), Counter(map(family, book.skills))
    trained = [key for key, count in own.items() if count >= min(_SKILLS_OF_A_GROUP, every[key] / 2)]
    return [book.skill_groups[key].name for key in sorted(trained, key=lambda key: -own[key] / every[key])]

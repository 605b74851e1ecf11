"""The features and specializations that hold for one weapon, and so count in its attack."""

import re
from functools import lru_cache

from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.weapons import WeaponBoost
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.specializations import Specialization, specializations

from .armaments import Armament


def boosts(profile: Profile, armament: Armament) -> list[tuple[Stack, WeaponBoost]]:
    """An entry counts once for a weapon, however many of its picks name it."""
    best: dict[Ref, tuple[Stack, WeaponBoost]] = {}
    for stack in profile.stacks:
        if (boost := stack.first.entry.boosts) and _holds(profile, stack, boost, armament):
            rival = best.get(stack.first.ref)
            if not rival or _merit(profile, stack) > _merit(profile, rival[0]):
                best[stack.first.ref] = stack, boost
    return list(best.values())


def _merit(profile: Profile, stack: Stack) -> tuple[bool, int]:
    """A pick that its successor replaces goes first, or a second spelling would count beside it."""
    return profile.is_replaced(stack.first), stack.rank


def specialization(profile: Profile, armament: Armament) -> Specialization | None:
    """The best of those in the weapon's skill whose field names it."""
    fitting = [
        found
        for found in specializations(profile)
        if found.skill.id == armament.weapon.skill and found.levels > 0 and _names(found.field, armament)
    ]
    return max(fitting, key=lambda found: found.levels, default=None)


def _holds(profile: Profile, stack: Stack, boost: WeaponBoost, armament: Armament) -> bool:
    if boost.on == "own":
        return armament.key == stack.key
    if boost.on == "natural":
        return armament.source == "natural" and armament.weapon.kind == "melee"
    if boost.on == "chosen-skill":
        return armament.weapon.skill in stack.first.chosen
    return any(_names_one(profile, pick, armament) for pick in stack.first.chosen)


def _names_one(profile: Profile, text: str, armament: Armament) -> bool:
    """A word for a kind of weapon names all of that kind, but an item's whole name names only that item."""
    words = _words(text)
    if any(words == _words(item.name) for item in profile.book.items.values() if item.weapon):
        return words in map(_words, armament.known_as)
    return _names(text, armament)


def _names(text: str, armament: Armament) -> bool:
    words = _words(text)
    return bool(words) and any(words <= _words(name) for name in armament.known_as)


@lru_cache(maxsize=1024)
def _words(text: str) -> frozenset[str]:
    """Without case, order or plurals."""
    return frozenset(
        re.sub("ives$", "ife", word).removesuffix("s") for word in re.findall(r"\w+", text.casefold())
    )

"""What the pickers of a form offer."""

from collections.abc import Mapping
from typing import Any, get_args

from tangent_builder.rulebook.effect_text import target_name
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.mechanics import CHOICE
from tangent_builder.rulebook.stat_names import NAMES

from .inputs import Options

_SUFFIXES = {"check": " check", "size": " size", "type": " body", "trait": " (trait)"}
_SUFFIXES |= {kind: f" ({kind})" for kind in ("discipline", "disadvantage", "augmentation")}
_HIGHEST_RANK = 10


def ids(kind: str) -> Options:
    return lambda book: {entry.id: entry.name for entry in book.tables[kind].values()}


def refs(*kinds: str) -> Options:
    def options(book: Rulebook) -> dict[str, str]:
        found: dict[str, str] = {}
        for kind in kinds:
            suffix = _SUFFIXES.get(kind, "")
            named = {
                f"{kind}.{key}": target_name(book, f"{kind}.{key}") + suffix for key in book.tables[kind]
            }
            found |= sorted(named.items(), key=lambda pair: pair[1].casefold())
        return found

    return options


def fixed(names: Mapping[Any, str]) -> Options:
    return lambda _book: names


def words(literal: Any) -> Options:
    return fixed({word: word.replace("-", " ").capitalize() for word in get_args(literal)})


def chosen(*kinds: str) -> Options:
    return fixed({f"{kind}.{CHOICE}": f"The chosen {kind}" for kind in kinds})


def joined(*parts: Options) -> Options:
    return lambda book: {value: name for part in parts for value, name in part(book).items()}


def rank_limits(book: Rulebook) -> dict[int | str, str]:
    limits: dict[int | str, str] = {rank: str(rank) for rank in range(1, _HIGHEST_RANK + 1)}
    limits |= {f"ability.{each.id}": f"{each.name} score" for each in book.abilities.values()}
    return limits | {f"tier.{each.id}": f"Tier of {each.name}" for each in book.skills.values()}


SKILLS = refs("group", "discipline", "skill")
FEATURES = refs("category", "feature")
GIFTS = refs("feature", "trait", "disadvantage")
PERKS = joined(GIFTS, refs("augmentation"))
STATS = joined(refs("ability", "check"), fixed(NAMES))
TARGETS = joined(STATS, SKILLS)
CHOSEN = chosen("skill", "ability", "check", "discipline")

"""What the lists of a form offer."""

from typing import Any, get_args

from tangent_builder.rulebook.effect_text import target_name
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.mechanics import CHOICE
from tangent_builder.rulebook.stat_names import NAMES

Named = dict[Any, str]
_SUFFIXES = {"check": " check", "size": " size", "type": " body", "trait": " (trait)"}
_SUFFIXES |= {kind: f" ({kind})" for kind in ("discipline", "disadvantage", "augmentation")}
_HIGHEST_RANK = 10


class Catalogue:
    """The entries of one rulebook, as options."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.skills = self.refs("group", "discipline", "skill")
        self.features = self.refs("category", "feature")
        self.grantable = self.refs("feature", "trait", "disadvantage")
        self.perks = self.grantable | self.refs("augmentation")
        self.stats = self.refs("ability", "check") | NAMES

    def ids(self, kind: str) -> Named:
        return {entry.id: entry.name for entry in self.book.tables[kind].values()}

    def by_name(self, kind: str) -> Named:
        return dict(sorted(self.ids(kind).items(), key=lambda pair: pair[1].casefold()))

    def refs(self, *kinds: str) -> Named:
        found: Named = {}
        for kind in kinds:
            refs, suffix = (f"{kind}.{key}" for key in self.book.tables[kind]), _SUFFIXES.get(kind, "")
            named = {ref: target_name(self.book, ref) + suffix for ref in refs}
            found |= sorted(named.items(), key=lambda pair: pair[1].casefold())
        return found

    def rank_limits(self) -> Named:
        limits: Named = {rank: str(rank) for rank in range(1, _HIGHEST_RANK + 1)}
        limits |= {f"ability.{each.id}": f"{each.name} score" for each in self.book.abilities.values()}
        return limits | {f"tier.{each.id}": f"Tier of {each.name}" for each in self.book.skills.values()}


def words(*literals: Any) -> Named:
    return {word: word.replace("-", " ").capitalize() for literal in literals for word in get_args(literal)}


def chosen(*kinds: str) -> Named:
    return {f"{kind}.{CHOICE}": f"The chosen {kind}" for kind in kinds}

"""Which features and augmentations need which others."""

from collections.abc import Iterable
from functools import lru_cache

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.mechanics import NeedsAny, NeedsEntry, Requirement


class Chains:
    def __init__(self, book: Rulebook) -> None:
        self.needs: dict[Ref, list[Ref]] = {}
        """Those that an entry names itself, whether it needs all of them or any one."""
        self._opens: dict[Ref, list[Ref]] = {}
        for kind, table in (("feature", book.features), ("augmentation", book.augmentations)):
            for entry in table.values():
                ref = f"{kind}.{entry.id}"
                self.needs[ref] = [each for each in dict.fromkeys(_named(entry.requires)) if each != ref]
                for needed in self.needs[ref]:
                    self._opens.setdefault(needed, []).append(ref)

    def builds_on(self, ref: Ref) -> list[Ref]:
        """From the start of the chain."""
        return _reached(ref, self.needs)[::-1]

    def leads_to(self, ref: Ref) -> list[Ref]:
        """The nearest first."""
        return _reached(ref, self._opens)


@lru_cache(maxsize=4)
def chains(book: Rulebook) -> Chains:
    return Chains(book)


def _named(needs: Iterable[Requirement]) -> Iterable[Ref]:
    for need in needs:
        if isinstance(need, NeedsAny):
            yield from _named(need.any)
        elif isinstance(need, NeedsEntry):
            yield need.has


def _reached(start: Ref, ways: dict[Ref, list[Ref]]) -> list[Ref]:
    found = [start]
    for ref in found:
        found += [each for each in ways.get(ref, ()) if each not in found]
    return found[1:]

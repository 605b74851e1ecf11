"""What a campaign can rule on, by entry or by category, and what its bans and allow-lists come to."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tangent_builder.rulebook.kind_names import kind_name
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry, Ref, kind_of
from tangent_builder.rulebook.schema.pack import COMPANION_TABLES

CATEGORY_KINDS = {
    "lineage": "lineage",
    "type": "species type",
    "group": "skill group",
    "discipline": "discipline",
    "category": "feature category",
    "disadvantage-category": "disadvantage category",
    "augmentation-stage": "augmentation stage",
    "augmentation-category": "augmentation category",
    "item-kind": "kind of item",
    "item-category": "item category",
}


class EntryCategory(NamedTuple):
    name: str
    members: list[Ref]


@lru_cache(maxsize=8)
def bannable(book: Rulebook) -> Mapping[Ref, Entry]:
    """Each entry that a campaign can ban or approve."""
    tables: dict[str, Mapping[str, Entry]] = {
        **book.backgrounds,
        **book.perks,
        "skill": book.skills,
        "invocation": book.invocations,
        **{kind: book.tables[kind] for kind in COMPANION_TABLES.values()},
    }
    found = {f"{kind}.{entry.id}": entry for kind, table in tables.items() for entry in table.values()}
    owners = (owner for table in book.backgrounds.values() for owner in table.values())
    for trait in (*book.common_traits.values(), *(trait for owner in owners for trait in owner.traits)):
        found.setdefault(f"trait.{trait.id}", trait)
    return found


@lru_cache(maxsize=8)
def categories(book: Rulebook) -> Mapping[Ref, EntryCategory]:
    """Each category that a campaign can ban or allow."""
    found: dict[Ref, EntryCategory] = {}
    for member, kind, word in _memberships(book):
        if key := "-".join(re.findall(r"\w+", word.casefold())):
            entry = book.find(ref := f"{kind}.{key}")
            name = entry.name if entry else word[0].upper() + word[1:]
            found.setdefault(ref, EntryCategory(name, [])).members.append(member)
    return found


def ruled_name(book: Rulebook, ref: Ref) -> str:
    named = bannable(book).get(ref) or categories(book).get(ref)
    return named.name if named else ref


def ruled_kind(kind: str) -> str:
    """The kind of an entry or a category, in words."""
    return CATEGORY_KINDS.get(kind) or kind_name(kind)


@lru_cache(maxsize=32)
def resolved(bans: frozenset[Ref], only: frozenset[Ref], book: Rulebook) -> frozenset[Ref]:
    """Every entry that is banned by name, by its category, or by being left off an allow-list."""
    groups = categories(book)

    def members(ref: Ref) -> list[Ref]:
        return groups[ref].members if ref in groups else [ref]

    limited = set(map(kind_of, only))
    rivals = {each for ref in (*bannable(book), *groups) if kind_of(ref) in limited for each in members(ref)}
    allowed = {each for ref in only for each in members(ref)} | {f"item.{e.id}" for e in book.innate_items}
    return frozenset((rivals - allowed).union(*map(members, bans)))


def _memberships(book: Rulebook) -> Iterator[tuple[Ref, str, str]]:
    for species in book.species.values():
        yield f"species.{species.id}", "lineage", species.lineage
        yield f"species.{species.id}", "type", species.type
    for skill in book.skills.values():
        yield from ((f"skill.{skill.id}", "group", group) for group in book.groups_of(skill))
        yield f"skill.{skill.id}", "discipline", skill.discipline or ""
    for power in book.invocations.values():
        own = book.skills[power.skill].discipline if power.skill else None
        yield from ((f"invocation.{power.id}", "discipline", each or "") for each in (own, *power.composite))
    for feature in book.features.values():
        yield f"feature.{feature.id}", "category", feature.category
    for flaw in book.disadvantages.values():
        yield f"disadvantage.{flaw.id}", "disadvantage-category", flaw.category
    for fitting in book.augmentations.values():
        yield f"augmentation.{fitting.id}", "augmentation-stage", fitting.stage
        yield f"augmentation.{fitting.id}", "augmentation-category", fitting.category
    for item in book.items.values():
        if not item.innate:
            yield f"item.{item.id}", "item-kind", item.kind
            yield f"item.{item.id}", "item-category", item.category

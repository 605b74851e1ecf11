"""Homebrew entries that a character carries, so that it opens whole on any machine.

The campaign always decides: a carried entry counts only where the campaign has none of that id.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from tangent_builder.character.advancement import builds
from tangent_builder.character.companions import as_character
from tangent_builder.character.edits import Edit, put
from tangent_builder.character.model import BACKGROUNDS, POOLS, Character, Companion, as_picks
from tangent_builder.rulebook.amendments import Amendments, price_tag
from tangent_builder.rulebook.packs import amended_rulebook
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import PackError, Rulebook
from tangent_builder.rulebook.schema.base import Entry, Ref, kind_of
from tangent_builder.rulebook.schema.pack import HOMEBREW_TABLES, Pack
from tangent_builder.rulebook.validation import vetted
from tangent_builder.rulebook.validation.reading import pack_of
from tangent_builder.rulebook.validation.references import references_of

from .bans import bannable, categories
from .campaign import Campaign

TABLE_OF = {kind: table for table, kind in HOMEBREW_TABLES.items()}


class CarriedEntry(NamedTuple):
    ref: Ref
    entry: Entry
    place: Place


class CarriedHomebrew(NamedTuple):
    book: Rulebook
    """The campaign's, with whatever the character adds to it."""
    entries: tuple[CarriedEntry, ...] = ()
    problem: str = ""
    """Why the carried entries cannot be used. None of them then counts."""


def unpack(character: Character, campaign: Campaign) -> CarriedHomebrew:
    if not character.homebrew:
        return CarriedHomebrew(campaign.book)
    return _unpack(json.dumps(character.homebrew, sort_keys=True), campaign.book)


@lru_cache(maxsize=32)
def _unpack(text: str, book: Rulebook) -> CarriedHomebrew:
    try:
        pack = pack_of(json.loads(text))
        carried = tuple(
            CarriedEntry(f"{kind}.{entry.id}", entry, ("homebrew", table, index))
            for table, kind in HOMEBREW_TABLES.items()
            for index, entry in enumerate(getattr(pack, table))
        )
        return CarriedHomebrew(extended(book, pack), carried)
    except PackError as error:
        return CarriedHomebrew(book, problem=str(error.faults[0]))


def extended(book: Rulebook, pack: Pack) -> Rulebook:
    """The book with those of the pack's entries that it lacks. Raises PackError."""
    new = {
        table: tuple(entry for entry in getattr(pack, table) if entry.id not in book.tables[kind])
        for table, kind in HOMEBREW_TABLES.items()
    }
    if not any(new.values()):
        return book
    return rulebook_with(book, (Pack(id=pack.id, name=pack.name).model_copy(update=new),))


def with_packs(campaign: Campaign, packs: Iterable[Pack]) -> Campaign:
    """With these as the GM's homebrew, in place of any that it had. Raises PackError."""
    packs = tuple(packs)
    return replace(campaign, packs=packs, book=rulebook_with(amended_rulebook(campaign.amendments), packs))


def amending(campaign: Campaign, amendments: Amendments) -> Campaign:
    """With these numbers and prices, in place of any that it had."""
    return with_packs(replace(campaign, amendments=amendments), campaign.packs)


def holding(campaign: Campaign, packs: Iterable[Pack]) -> Campaign:
    """As `with_packs`, and without any ruling on an entry that is gone, or price that no longer fits."""
    campaign = with_packs(campaign, packs)
    entries = bannable(campaign.book)
    known = frozenset((*entries, *categories(campaign.book)))
    prices = tuple(each for each in campaign.amendments.prices if not price_fault(campaign.book, *each))
    if prices != campaign.amendments.prices:
        campaign = amending(campaign, campaign.amendments._replace(prices=prices))
    return replace(
        campaign, bans=campaign.bans & known, only=campaign.only & known, approved=campaign.approved & known
    )


def price_fault(book: Rulebook, ref: Ref, amount: int) -> str:
    """Why that cannot be the entry's price. Empty if it can."""
    entry = book.printed(ref) or bannable(book).get(ref)
    if not (tag := entry and price_tag(entry)):
        return "has no single price to change"
    return "" if tag.least <= amount <= tag.most else f"should be from {tag.least} to {tag.most} {tag.unit}"


def offering(campaign: Campaign, own_packs: Iterable[Pack]) -> Campaign:
    """With a player's own homebrew on offer. It needs approval, and redefines nothing. Raises PackError."""
    book = campaign.book
    for pack in own_packs:
        book = extended(book, pack)
    return replace(campaign, book=book)


def rulebook_with(book: Rulebook, packs: tuple[Pack, ...]) -> Rulebook:
    """Raises PackError, also for an id that is taken."""
    if not packs:
        return book
    return vetted(book, packs)


def carry(campaign: Campaign, *, refresh: bool = False) -> Edit:
    """Makes the character carry just the homebrew that it uses, or did at any stage.

    A copy that it has already is kept, unless `refresh` swaps it for the campaign's.
    """

    def edit(character: Character) -> Character:
        carried_homebrew = unpack(character, campaign)
        if carried_homebrew.problem or (
            not carried_homebrew.entries and carried_homebrew.book is campaign.core
        ):
            return character
        kept = {} if refresh else {carried.ref: carried.entry for carried in carried_homebrew.entries}
        used = in_use(character, campaign, carried_homebrew.book, kept)
        if used == {carried.ref: carried.entry for carried in carried_homebrew.entries}:
            return character
        tables: dict[str, Any] = {}
        for ref, entry in sorted(used.items()):
            table = TABLE_OF[kind_of(ref)]
            tables[table] = (*tables.get(table, ()), entry.model_dump(mode="json", exclude_defaults=True))
        return put(("homebrew",), tables)(character)

    return edit


def in_use(
    character: Character, campaign: Campaign, book: Rulebook, kept: dict[Ref, Entry]
) -> dict[Ref, Entry]:
    """The homebrew that a character rests on. A `kept` copy goes ahead of the book's entry."""
    used: dict[Ref, Entry] = {}
    stages = builds(character, len(character.awards))
    wanted = list(dict.fromkeys(ref for build in stages for ref in _named_by(build)))
    for ref in wanted:  # Grows as it goes: an entry brings those that it refers to.
        homebrew = kind_of(ref) in TABLE_OF and campaign.core.find(ref) is None
        if homebrew and ref not in used and (entry := kept.get(ref) or book.printed(ref)):
            used[ref] = entry
            wanted += references_of(entry)
    return used


def _named_by(character: Character) -> Iterator[Ref]:
    yield from (f"{kind}.{character.background(kind)}" for kind in BACKGROUNDS)
    yield f"origin.{character.second_origin}"
    for trait in character.traits:
        yield f"trait.{trait.id}" if trait.from_ == "species" else f"{trait.from_}.{trait.source}"
    for kind in ("feature", "item", "disadvantage", "augmentation"):
        yield from (f"{kind}.{taken.id}" for taken in getattr(character, f"{kind}s"))
    yield from (f"invocation.{invocation}" for invocation in character.invocations)
    for companion in character.companions:
        yield from _named_by_companion(companion)
    # Skills and occupations are also named by ranks, picks and choices of every kind.
    choosers: tuple[Any, ...] = (
        *character.traits,
        *character.features,
        *character.augmentations,
        *character.items,
    )
    words = [pick for taken in choosers for pick in as_picks(taken.choice)]
    words += [skill for pool in POOLS for skill in character.skills.of(pool)]
    words += character.picks.species.choices.values()
    words += [item.custom.skill for item in character.items if item.custom]
    words += [*character.specializations, *character.picks.technology.skills]
    words += [skill for kind in BACKGROUNDS for skill in character.picked_skills(kind)]
    yield from (f"{kind}.{word}" for word in words for kind in ("skill", "occupation"))


def _named_by_companion(companion: Companion) -> Iterator[Ref]:
    if build := companion.build:
        yield from (f"{key}.{getattr(build, key)}" for key in ("thrall", "chassis", "form", "function"))
        yield from (f"part.{taken.id}" for taken in build.parts)
        yield from (f"skill.{pick}" for taken in build.parts for pick in as_picks(taken.choice))
        yield from _named_by(as_character("", build))
    if design := companion.design:
        parts = (
            *design.drives,
            *design.armor,
            *design.weapons,
            *design.modules,
            *design.components,
            design.processor,
        )
        yield f"frame.{design.frame}"
        yield from (f"vehicle-part.{part}" for part in parts)
        yield from (f"refit.{taken.id}" for taken in design.refits)
        yield from (f"skill.{skill}" for skill in design.skills)

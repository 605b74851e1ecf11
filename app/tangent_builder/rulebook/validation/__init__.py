"""Homebrew is a stranger's input: proof, at load, that the rules can work with every entry of it."""

from collections.abc import Iterator, Sequence

from tangent_builder.rulebook.pack_fault import PackFault
from tangent_builder.rulebook.rulebook import PackError, Rulebook
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.pack import Pack

from . import chains, companions, references, sense, sizes
from .reading import strange_tables


def vetted(book: Rulebook, packs: Sequence[Pack]) -> Rulebook:
    """The book with the packs added. Raises PackError."""
    _refuse([fault for pack in packs for fault in strange_tables(_filled(pack))])
    entries = {ref: entry for pack in packs for ref, entry in pack.homebrew()}
    # Each stage may rely on those before it.
    _refuse([*_taken_ids(book, packs), *(fault for pack in packs for fault in sizes.faults(pack))])
    wider = Rulebook([*book.packs, *packs], book.amendments)
    _refuse(
        [
            fault
            for ref, entry in entries.items()
            for check in (references, sense, companions)
            for fault in check.faults(wider, ref, entry)
        ]
    )
    _refuse(list(chains.faults(wider, entries)))
    return wider


def _filled(pack: Pack) -> list[str]:
    return [table for table, value in pack if value]


def _taken_ids(book: Rulebook, packs: Sequence[Pack]) -> Iterator[PackFault]:
    seen: dict[str, Entry] = {}
    for pack in packs:
        for ref, entry in pack.homebrew():
            if taken := book.find(ref):
                cause = f"the core rules use this id for {taken.name}. Give it another"
                yield PackFault(cause, ref, ("id",), kind="clause")
            elif ref in seen:
                yield PackFault("is defined twice", ref)
            seen[ref] = entry


def _refuse(faults: list[PackFault]) -> None:
    if faults:
        raise PackError(*faults)

"""Homebrew is a stranger's input: proof, at load, that the rules can work with every entry of it."""

from collections.abc import Iterator, Sequence

from tangent_builder.rulebook.rulebook import PackError, Rulebook
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.pack import Pack

from . import chains, references, sense, sizes
from .parts import label
from .reading import strange_tables


def vetted(book: Rulebook, packs: Sequence[Pack]) -> Rulebook:
    """The book with the packs added. Raises PackError, with one line for each problem."""
    _refuse([problem for pack in packs for problem in strange_tables(_filled(pack))])
    entries = {ref: entry for pack in packs for ref, entry in pack.homebrew()}
    # Each stage may rely on those before it.
    _refuse([*_taken_ids(book, packs), *(problem for pack in packs for problem in sizes.problems(pack))])
    wider = Rulebook([*book.packs, *packs])
    _refuse(
        [
            f"{label(ref)}: {cause}."
            for ref, entry in entries.items()
            for cause in (*references.causes(wider, entry), *sense.causes(wider, entry))
        ]
    )
    _refuse(list(chains.problems(wider, entries)))
    return wider


def _filled(pack: Pack) -> list[str]:
    return [table for table, value in pack if value]


def _taken_ids(book: Rulebook, packs: Sequence[Pack]) -> Iterator[str]:
    seen: dict[str, Entry] = {}
    for pack in packs:
        for ref, entry in pack.homebrew():
            if taken := book.find(ref):
                yield f"{label(ref)}: the core rules use this id for {taken.name}. Give it another."
            elif ref in seen:
                yield f"{label(ref)} is defined twice."
            seen[ref] = entry


def _refuse(problems: list[str]) -> None:
    if problems:
        # A line break in an author's text must not pass for the start of another problem.
        raise PackError("\n".join(dict.fromkeys(" ".join(each.splitlines()) for each in problems)))

"""The pages of the help, each a list of articles. The rulings are read from the manual's own page."""

import re
from collections.abc import Iterator
from functools import cache

from tangent_builder import bundled
from tangent_builder.rulebook.rulebook import Rulebook

from .glossary import Meaning, filled, glossary, help_file

BASICS, GLOSSARY, RULINGS = "How Tangent works", "Glossary", "Rulings"
_CODE = re.compile(r"[A-Z]\d+(?= )")


def articles(book: Rulebook, page: str) -> list[Meaning]:
    if page == BASICS:
        parts = help_file("basics").items()
        return [Meaning(f"basics.{at}", name, filled(book, text)) for at, (name, text) in enumerate(parts)]
    return glossary(book) if page == GLOSSARY else list(rulings())


@cache
def rulings() -> tuple[Meaning, ...]:
    """One for each row of a table, and one for the prose of each section. A code, such as C8, is a word."""
    found = (
        each
        for part in re.split(r"^#+ ", bundled.RULINGS.read_text("utf-8"), flags=re.M)[1:]
        for each in _section(part)
    )
    return tuple(
        Meaning(f"ruling.{at}", name, text, section, tuple(_CODE.findall(name)))
        for at, (section, name, text) in enumerate(found)
    )


def _section(markdown: str) -> Iterator[tuple[str, str, str]]:
    title, *blocks = (block.strip() for block in _plain(markdown).split("\n\n"))
    if prose := [" ".join(block.split()) for block in blocks if block and not block.startswith("|")]:
        yield title, title, "\n".join(prose)
    for table in (block for block in blocks if block.startswith("|")):
        for row in table.splitlines()[2:]:
            name, *cells = (cell.strip() for cell in row.strip("|").split("|"))
            yield title, name, ": ".join(cells)


def _plain(markdown: str) -> str:
    unlinked = re.sub(r"\[([^]]+)]\([^)]+\)", r"\1", markdown)
    return re.sub(r"\*+([^*\n]+)\*+", r"\1", unlinked).replace("`", "")

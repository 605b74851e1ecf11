"""What is wanted on a sheet."""

from typing import Literal, NamedTuple

Layout = Literal["full", "table"]


class SheetContents(NamedTuple):
    layout: Layout = "full"
    cards: bool = False
    """A card for each power."""
    companions: bool = True
    """A block for each companion and vehicle."""

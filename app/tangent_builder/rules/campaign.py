"""The rules that a character is judged by."""

from dataclasses import dataclass
from functools import cache

from .packs import core_rulebook
from .rulebook import Rulebook
from .schema.base import Ref
from .schema.basics import Limits


@dataclass(frozen=True)
class Campaign:
    book: Rulebook
    budget: int
    limits: Limits
    name: str = ""
    strict: bool = False
    """Makes the limits that the book only suggests into hard rules."""
    banned: frozenset[Ref] = frozenset()

    @property
    def limit_word(self) -> str:
        return "campaign's maximum" if self.strict else "suggested maximum"

    @property
    def or_ask(self) -> str:
        return "" if self.strict else ", or ask your GM"


@cache
def core_campaign() -> Campaign:
    book = core_rulebook()
    return Campaign(book, book.numbers.budget, book.numbers.limits)

"""Finding the entry that a hand-typed name means."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar
from unicodedata import normalize

from tangent_builder.rulebook.schema.base import Entry

from .dialect import dialect

E = TypeVar("E", bound=Entry)
_LIKENESS = 0.85
_MOST_LETTERS_OFF = 2


class NameMatch(NamedTuple, Generic[E]):
    entry: E
    guessed: bool = False


def words(name: str) -> list[str]:
    """Without case, Latin accents or punctuation."""
    bare = re.sub("['\u2019\u0300-\u036f]", "", normalize("NFKD", name.casefold()))
    return re.findall(r"[^\W_]+", normalize("NFC", bare.replace("&", " and ")))


def _singular(word: str) -> str:
    return re.sub(r"(?<=(?:ss|sh|ch))es$|(?<=x)es$|(?<=..[^s])s$", "", re.sub(r"(?<=..)ies$", "y", word))


@lru_cache(maxsize=8192)
def stem(name: str) -> str:
    """The same for every spelling of one name."""
    spellings, fillers = dialect().spellings, dialect().fillers
    plain = [spellings.get(word, word) for word in map(_singular, words(name))]
    return "".join([word for word in plain if word not in fillers] or plain) or name.strip()


def split_detail(name: str) -> tuple[str, str]:
    """What stands before and after the colon, dash or bracket of a name like "Skill Focus (Melee)"."""
    head, *rest = re.split(r"[:(\[]| [-\u2013\u2014] ", name, maxsplit=1)
    detail = "".join(rest).strip()
    unopened = detail.count(")") + detail.count("]") > detail.count("(") + detail.count("[")
    return head.strip(), detail[:-1].strip() if unopened and detail[-1] in ")]" else detail


class Names(Generic[E]):
    def __init__(self, entries: Iterable[E]) -> None:
        listed = list(entries)
        self._by_name = {entry.name.casefold(): entry for entry in reversed(listed)}
        self._by_stem = {stem(alias): entry for entry in reversed(listed) for alias in entry.aliases}
        self._by_stem |= {stem(name): entry for entry in reversed(listed) for name in (entry.id, entry.name)}

    def exact(self, name: str) -> E | None:
        return self._by_name.get(name.casefold()) or self._by_stem.get(stem(name))

    def match(self, name: str) -> NameMatch[E] | None:
        if entry := self.exact(name):
            return NameMatch(entry)
        wanted = stem(name)
        alike = [known for known in self._by_stem if abs(len(known) - len(wanted)) <= _MOST_LETTERS_OFF]
        near = get_close_matches(wanted, alike, n=1, cutoff=_LIKENESS)
        return NameMatch(self._by_stem[near[0]], guessed=True) if near else None

    def leading(self, name: str) -> NameMatch[E] | None:
        """The entry that the name begins with."""
        parts = words(name)
        found = (self.exact(" ".join(parts[:count])) for count in range(len(parts) - 1, 0, -1))
        return next((NameMatch(entry, guessed=True) for entry in found if entry), None)

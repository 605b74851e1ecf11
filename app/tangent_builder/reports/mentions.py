"""Finds the terms, entries and rulings that a text names."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry

from .glossary import Meaning, meaning, term_key
from .help_pages import rulings
from .search import entry_topics

_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_LONGEST_NAME = 5
"""In words."""
_MOST_NAMESAKES = 2
_OTHER_KINDS = ("discipline", "lineage", "condition", "upgrade", "archetype", "division", "pace", "size")


class Mention(NamedTuple):
    start: int
    end: int
    meanings: tuple[Meaning, ...]
    """Several, where entries share a name."""
    is_term: bool


def mentions(book: Rulebook, text: str) -> Iterator[Mention]:
    """The longest name wins. A term is known in any case, and an entry only as it is spelled."""
    words, taken = list(_WORD.finditer(text)), 0
    for at, first in enumerate(words):
        for last in reversed(words[at : at + _LONGEST_NAME]) if first.start() >= taken else ():
            if found := _mention(book, text, first.start(), last.end()):
                taken = found.end
                yield found
                break


def _mention(book: Rulebook, text: str, start: int, end: int) -> Mention | None:
    phrase = text[start:end].replace("\xa0", " ")
    phrase = re.sub(r"(?i)^tier \d+$", "NPC tier", phrase)  # A skill's tiers have names, not numbers.
    for name in (phrase, re.sub("['’]s$", "", phrase)):
        if (key := term_key(name)) and (term := meaning(book, key)):
            return Mention(start, end, (term,), True)
        if named := _by_name(book).get(name):
            return Mention(start, end, tuple(named.values())[:_MOST_NAMESAKES], False)
    return None


@lru_cache(maxsize=4)
def _by_name(book: Rulebook) -> dict[str, dict[str, Meaning]]:
    """By name, then by text, so that namesakes which say the same are one."""
    bands: dict[str, Mapping[str, Entry]] = {
        "age of technology": book.tech_levels,
        "level of wealth": book.wealth_levels,
        "tier": book.tiers,
    }
    every = [
        *(Meaning("", t.entry.name, t.entry.summary, t.kind.lower()) for t in entry_topics(book)),
        *(meaning(book, f"{kind}.{each}") for kind in _OTHER_KINDS for each in book.tables[kind]),
        *(Meaning("", e.name, e.summary, kind) for kind, table in bands.items() for e in table.values()),
    ]
    found: dict[str, dict[str, Meaning]] = {}
    for each in every:
        if each and each.text:
            # A closing bracket is no part of a word.
            found.setdefault(each.name.rstrip(")"), {}).setdefault(each.text, each)
    for ability in book.abilities.values():
        for short in (ability.name[:3], ability.name[:3].upper()):
            found.setdefault(short, found.get(ability.name, {}))
    for ruling in rulings():
        for code in ruling.words:
            found.setdefault(code, {})[ruling.text] = ruling._replace(topic="ruling")
    return found

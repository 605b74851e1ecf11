"""What the game's words mean, and ours. The texts are in `resources/help/glossary.json`.

A text names a number by its place in the rulebook, such as `{numbers.budget}`, so that it cannot drift.
"""

import json
import re
from functools import cache
from typing import NamedTuple

from tangent_builder.bundled import RESOURCES
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import kind_of
from tangent_builder.rulebook.stat_names import NAMES


class Meaning(NamedTuple):
    key: str
    name: str
    text: str
    topic: str = ""
    """Empty for an entry of a rule pack."""
    words: tuple[str, ...] = ()
    """What else it is called."""

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


def meaning(book: Rulebook, key: str) -> Meaning | None:
    """Of a term ("bp"), a stat ("toughness", "check.might", "armor.head") or an entry ("feature.dodge")."""
    if term := _terms().get(key):
        return term._replace(text=filled(book, term.text))
    if not (entry := book.find(key)):
        return None
    # An entry that has no summary is at least one of its kind.
    kind = meaning(book, kind_of(key))
    text = entry.summary or (kind.text if kind else "")
    return Meaning(key, entry.name, text) if text else None


def meaning_text(book: Rulebook, key: str) -> str:
    """Empty if the key has none."""
    found = meaning(book, key)
    return found.text if found else ""


def glossary(book: Rulebook) -> list[Meaning]:
    """Every term, by topic."""
    return [term._replace(text=filled(book, term.text)) for term in _terms().values()]


def term_key(word: str) -> str | None:
    """The term that is called so, in any case and perhaps in the plural."""
    keys, word = _keys_by_word(), word.casefold()
    return keys.get(word) or keys.get(re.sub("s$", "", word))


def filled(book: Rulebook, text: str) -> str:
    """With the rulebook's numbers in place of their names."""
    return text.format_map(vars(book))


@cache
def _terms() -> dict[str, Meaning]:
    topics = json.loads((RESOURCES / "help" / "glossary.json").read_bytes())
    return {
        key: Meaning(key, term.get("name") or NAMES[key], term["text"], topic, tuple(term.get("words", ())))
        for topic, terms in topics.items()
        for key, term in terms.items()
    }


@cache
def _keys_by_word() -> dict[str, str]:
    return {word.casefold(): term.key for term in _terms().values() for word in (term.name, *term.words)}

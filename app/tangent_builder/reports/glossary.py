"""What the game's words mean, and ours. The texts are in `resources/help/glossary.json`.

A text names a number by its place in the rulebook, such as `{numbers.budget}`, so that it cannot drift.
"""

import json
import re
from copy import copy
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tangent_builder.bundled import RESOURCES
from tangent_builder.rulebook.kind_names import kind_name
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import kind_of
from tangent_builder.rulebook.schema.basics import Limits
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules import Evaluation


class Meaning(NamedTuple):
    key: str
    name: str
    text: str
    topic: str = ""
    """Where it is listed, or in lower case what kind of entry it is."""
    words: tuple[str, ...] = ()
    """What else it is called."""
    common: bool = False
    """An everyday word, or one that is everywhere. In passing it needs no explaining."""

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


def book_to_quote(evaluation: Evaluation) -> Rulebook:
    """With the campaign's budget and limits, which the rules read from the campaign and not from its book."""
    return _with_limits(evaluation.book, evaluation.campaign.budget, evaluation.campaign.limits)


@lru_cache(maxsize=4)
def _with_limits(book: Rulebook, budget: int, limits: Limits) -> Rulebook:
    quoted = copy(book)
    quoted.numbers = book.numbers.model_copy(update={"budget": budget, "limits": limits})
    return quoted


def meaning(book: Rulebook, key: str) -> Meaning | None:
    """Of a term ("bp"), a stat ("toughness", "check.might", "armor.head") or an entry ("feature.dodge")."""
    if term := _terms().get(key):
        return term._replace(text=filled(book, term.text))
    if not (entry := book.find(key)):
        return None
    # An entry that has no summary is at least one of its kind.
    kind = meaning(book, kind_of(key))
    text = entry.summary or (kind.text if kind else "")
    return Meaning(key, entry.name, text, kind_name(kind_of(key))) if text else None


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


def step_guide(book: Rulebook, step: str) -> str:
    """What a step of the builder is, and how to choose there."""
    return filled(book, help_file("steps").get(step, ""))


@cache
def help_file(name: str) -> dict[str, Any]:
    found: dict[str, Any] = json.loads((RESOURCES / "help" / f"{name}.json").read_bytes())
    return found


def filled(book: Rulebook, text: str) -> str:
    """With the rulebook's numbers in place of their names."""
    return text.format_map(vars(book))


@cache
def _terms() -> dict[str, Meaning]:
    return {
        key: Meaning(
            key,
            term.get("name") or NAMES[key],
            term["text"],
            topic,
            tuple(term.get("words", ())),
            term.get("common", False),
        )
        for topic, terms in help_file("glossary").items()
        for key, term in terms.items()
    }


@cache
def _keys_by_word() -> dict[str, str]:
    return {word.casefold(): term.key for term in _terms().values() for word in (term.name, *term.words)}

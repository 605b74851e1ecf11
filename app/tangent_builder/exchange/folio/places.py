"""Folio's `location`: a list of names for parts of the body."""

from tangent_builder.rulebook.rulebook import Rulebook

from .dialect import dialect
from .names import stem, words
from .wording import as_text


def parts_named(location: object, book: Rulebook) -> list[str]:
    """ "Arms" is both arms. Empty unless every name is understood."""
    found: list[str] = []
    for name in as_text(location or "").split(","):
        said = [dialect().body_words.get(word, word) for word in map(stem, words(name))]
        sides = {"left", "right"}.intersection(said)
        parts = [
            part.id
            for part in book.body_parts.values()
            if (part.region in said or "all" in said) and sides.issubset(words(part.id))
        ]
        if not parts:
            return []
        found += parts
    return list(dict.fromkeys(found))


def regions_named(location: object, book: Rulebook) -> list[str]:
    return list(dict.fromkeys(book.body_parts[part].region for part in parts_named(location, book)))

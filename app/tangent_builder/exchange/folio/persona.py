"""Either kind of export as one flat table, with each entry in the list where the rules would have it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tangent_builder.exchange.documents import parse_json
from tangent_builder.exchange.files import FileProblem

from .dialect import dialect
from .draft import FolioDraft
from .names import Names, stem, words
from .source import Log
from .wording import as_text, is_blank, without_html


def persona_of(document: Mapping[str, Any], path: Path | str, log: Log) -> dict[str, Any]:
    """Raises FileProblem."""
    if document.get("type") != "TangentStoryElement":
        return _unpacked(document)
    element = document.get("element")
    if not isinstance(element, dict) or not (
        isinstance(element.get("personaData"), dict) or element.get("type") == "Persona"
    ):
        cause = 'is a Folio story element with no character in it. In Folio, use "Save to File (.json)".'
        raise FileProblem(path, cause)
    persona, fields = _unpacked(element.get("personaData")), _unpacked(element.get("fields"))
    # The fields repeat the character, but it is they that Folio's story editor changes.
    for key, value in fields.items():
        unset = key not in persona and str(value) == str(dialect().filled_in.get(key))
        if not (is_blank(value) or unset or as_text(value) == as_text(persona.get(key))):
            persona[key] = value
    if is_blank(persona.get("char-name")):
        persona["char-name"] = element.get("title")
    rest = {key: value for key, value in document.items() if key not in ("type", "version", "element")}
    rest |= {key: value for key, value in element.items() if key not in ("type", "personaData", "fields")}
    if rest.get("title") == persona["char-name"]:
        rest.pop("title", None)
    known = {*words(as_text(persona)), *dialect().summary_words}
    if isinstance(text := rest.get("content"), str) and known.issuperset(words(without_html(text))):
        del rest["content"]
        log.gather("Left out", "the story element's summary of the character")
    for key, value in rest.items():
        if not is_blank(value) and value != persona.get(key):
            bare = is_blank(persona.get(key)) or key in dialect().bookkeeping | dialect().account
            persona[key if bare else f"story element's {key}"] = value
    return persona


def _unpacked(table: object) -> dict[str, Any]:
    """Folio may hold a list as JSON text."""
    found = dict(table) if isinstance(table, Mapping) else {}
    for key in dialect().lists:
        if isinstance(text := found.get(key), str) and text.lstrip().startswith("["):
            with suppress(FileProblem):
                if len(parsed := parse_json(f'{{"list": {text}}}'.encode(), "")) == 1:
                    found[key] = parsed["list"]
    return found


def refile(persona: dict[str, Any], draft: FolioDraft) -> None:
    """Folio's database equips most features and augmentations as special abilities."""
    book = draft.book
    powers, features = Names(book.invocations.values()), Names(book.features.values())
    augmentations = Names(book.augmentations.values())

    def home(key: str, entry: object) -> str:
        if not isinstance(entry, dict) or not isinstance(name := entry.get("name"), str):
            return key
        special = stem(str(entry.get("type"))) == stem("special ability")
        if key == "special_abilities" and (special or powers.exact(name)):
            return key
        if features.exact(name):
            return "features"
        if augmentations.exact(name) and (key == "special_abilities" or "location" in entry):
            return "augmentations"
        if (category := entry.get("category")) in ("features", "augmentations") and not special:
            return str(category)
        return "special_abilities" if special else key

    for key in ("special_abilities", "features"):
        if isinstance(listed := persona.get(key), list):
            persona[key] = []
            for entry in listed:
                if is_blank(persona.get(place := home(key, entry))) and place != key:
                    persona[place] = []
                persona[place if isinstance(persona[place], list) else key].append(entry)

"""A Folio export as a character, with a report of all that was changed, guessed or left out."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from uuid import UUID, uuid5

from tangent_builder.character.model import Character
from tangent_builder.exchange.files import FileProblem

from . import items, perks, person, powers, scores
from .draft import FolioDraft
from .features import FeatureReader
from .skills import SkillReader
from .source import Log, Source, is_blank, listing

# Never to change: approvals are bound to the ids made from it.
_ID_SPACE = UUID("6f0d2c0e-5b1a-4c57-9a53-7f3e1d8b42a6")


def import_folio(document: Mapping[str, Any], path: Path | str) -> tuple[Character, list[str]]:
    """Raises FileProblem."""
    log = Log()
    draft, persona = FolioDraft(log), _persona(document, path, log)
    if isinstance(folio_id := persona.get("character-doc-id"), str) and not is_blank(folio_id):
        draft.keys["id"] = str(uuid5(_ID_SPACE, folio_id.strip()))
    source = Source(log.without_account(dict(persona)), log)
    person.read_story(source, draft)
    person.read_backgrounds(source, draft)
    scores.read_scores(source, draft)
    skills = SkillReader(draft)
    skills.read(source)
    features = FeatureReader(draft)
    features.read(source)
    features.settle()
    perks.read_disadvantages(source, draft)
    perks.read_augmentations(source, draft)
    powers.read_invocations(source, draft, skills)
    powers.read_specializations(source, draft, skills)
    powers.read_special_abilities(source, draft)
    powers.pick_key_ability(draft)
    items.read_items(source, draft)
    scores.read_typed_stats(source, draft)
    source.keep_the_rest()
    person.write_notes(draft)
    if draft.recomputed:
        log.tell("Folio's own ids, prices and rules text for the entries are left out.")
    if log.account_keys:
        log.tell(f"Account data is left out: {listing(sorted(log.account_keys))}.")
    return draft.character(), [
        "Imported from Folio. Every cost is worked out afresh by the rules.",
        *log.lines,
    ]


def _persona(document: Mapping[str, Any], path: Path | str, log: Log) -> Mapping[str, Any]:
    if document.get("type") != "TangentStoryElement":
        return document
    element = document.get("element")
    if not isinstance(element, dict) or not isinstance(persona := element.get("personaData"), dict):
        cause = 'is a Folio story element with no character in it. In Folio, use "Save to File (.json)".'
        raise FileProblem(path, cause)
    if not is_blank(element.get("fields")):
        log.tell("The story element's fields repeat the character, and are left out.")
    for label, table, used in (
        ("the export", document, ("type", "version", "element")),
        ("the story element", element, ("personaData", "fields")),
    ):
        rest = {key: value for key, value in table.items() if key not in used}
        Source(log.without_account(rest), log, label).keep_the_rest()
    return persona

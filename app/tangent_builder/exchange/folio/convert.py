"""A Folio export as a character, with a report of all that was changed, guessed or left out."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from uuid import UUID, uuid5

from tangent_builder.character.model import Character
from tangent_builder.exchange.import_report import ImportReport

from . import items, perks, person, powers, scores
from .draft import FolioDraft
from .features import FeatureReader
from .persona import persona_of, refile
from .skills import SkillReader
from .source import Log, Source
from .wording import is_blank

# Never to change: approvals are bound to the ids made from it.
_ID_SPACE = UUID("6f0d2c0e-5b1a-4c57-9a53-7f3e1d8b42a6")


def import_folio(document: Mapping[str, Any], path: Path | str) -> tuple[Character, ImportReport]:
    """Raises FileProblem."""
    log = Log()
    log.tell("Imported from Folio. Every cost is worked out afresh by the rules.")
    draft, persona = FolioDraft(log), persona_of(document, path, log)
    if isinstance(folio_id := persona.get("character-doc-id"), str) and not is_blank(folio_id):
        draft.keys["id"] = str(uuid5(_ID_SPACE, folio_id.strip()))
    persona = log.without_account(persona)
    refile(persona, draft)
    source = Source(persona, log)
    person.read_story(source, draft)
    person.read_portrait(source, draft)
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
    return draft.character(), log.report()

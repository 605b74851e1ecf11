"""Whole characters, around whatever is chosen already. The same seed gives the same one."""

from random import Random

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.edits import put, set_background
from tangent_builder.character.model import BACKGROUNDS, BackgroundKind, Character
from tangent_builder.planning.offers import is_playable
from tangent_builder.rules import Evaluation, evaluate

from . import finished
from .concept import nearest_archetype
from .draft import Draft
from .tuning import tuning

# How often each is left to chance where no archetype is named. Otherwise it is picked to suit the archetype.
_BY_CHANCE: dict[BackgroundKind, float] = {"species": 1, "faction": 0.5, "origin": 0.2}
_DEAREST_SPECIES_SHARE = 0.7


def random_character(
    seed: int, campaign: Campaign | None = None, start: Character | None = None
) -> Character:
    """It keeps all of `start`. Only an archetype that `start` names can make it need approval."""
    start = start or Character()
    draft = Draft(evaluate(start, campaign), Random(f"{start.archetype or 'random'} {seed}"))
    if not start.archetype:
        _leave_to_chance(draft)
    character = finished(draft.now, draft.dice.getrandbits(32), whole=True)
    taste = tuning()
    name = " ".join(
        "".join(map(draft.dice.choice, parts)) for parts in (taste.given_names, taste.family_names)
    )
    return character.model_copy(
        update={
            "name": start.name.strip() or name,
            "description": start.description or _description(draft.now, character),
        }
    )


def _leave_to_chance(draft: Draft) -> None:
    for kind, chance in _BY_CHANCE.items():
        offered = [
            entry.id
            for entry in draft.book.backgrounds[kind].values()
            if is_playable(draft.book, entry)
            and getattr(entry, "bp", 0) <= draft.left * _DEAREST_SPECIES_SHARE
            if draft.allows(kind, entry.id)
        ]
        if offered and draft.dice.random() < chance and not draft.character.background(kind):
            draft.attempt(set_background(kind, draft.dice.choice(offered)))
    plain = [
        each
        for each in draft.book.archetypes.values()
        if not each.priorities.essentials and draft.allows("archetype", each.id)
    ]
    draft.attempt(put(("archetype",), nearest_archetype(draft, plain).id))


def _description(start: Evaluation, character: Character) -> str:
    book = start.book
    species, origin, faction, occupation = (
        book.name(f"{kind}.{character.background(kind) or ''}") for kind in BACKGROUNDS
    )
    told = f"{species} {occupation}, {origin} origin, {faction}."
    archetype = book.archetypes.get(character.archetype or "")
    return f"{archetype.name}: {told} {archetype.summary}" if archetype else told

"""Whole characters from nothing. The same seed gives the same one."""

from random import Random

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.character.edits import put, set_background
from tangent_builder.character.model import BACKGROUNDS, BackgroundKind, Character
from tangent_builder.planning.offers import is_playable
from tangent_builder.rules import evaluate

from . import finish
from .concept import nearest_archetype
from .draft import Draft
from .tuning import tuning

# How often each is left to chance. Otherwise it is picked to suit the archetype.
_BY_CHANCE: dict[BackgroundKind, float] = {"species": 1, "faction": 0.5, "origin": 0.2}
_DEAREST_SPECIES_SHARE = 0.7


def from_archetype(archetype_id: str, seed: int, campaign: Campaign | None = None) -> Character:
    start = Character(archetype=archetype_id)
    return _made(start, campaign or core_campaign(), Random(f"{archetype_id} {seed}"))


def random_character(seed: int, campaign: Campaign | None = None) -> Character:
    draft = Draft(evaluate(Character(), campaign), Random(f"random {seed}"))
    for kind, chance in _BY_CHANCE.items():
        offered = [
            entry.id
            for entry in draft.book.backgrounds[kind].values()
            if is_playable(draft.book, entry)
            and getattr(entry, "bp", 0) <= draft.left * _DEAREST_SPECIES_SHARE
            if draft.allows(kind, entry.id)
        ]
        if offered and draft.dice.random() < chance:
            draft.attempt(set_background(kind, draft.dice.choice(offered)))
    start = put(("archetype",), nearest_archetype(draft).id)(draft.character)
    return _made(start, draft.campaign, draft.dice)


def _made(start: Character, campaign: Campaign, dice: Random) -> Character:
    character, taste, book = finish(start, campaign, dice.getrandbits(32)), tuning(), campaign.book
    name = " ".join("".join(map(dice.choice, parts)) for parts in (taste.given_names, taste.family_names))
    species, origin, faction, occupation = (
        book.name(f"{kind}.{character.background(kind) or ''}") for kind in BACKGROUNDS
    )
    archetype = book.archetypes[character.archetype or ""]
    description = f"{archetype.name}: {species} {occupation}, {origin} origin, {faction}. {archetype.summary}"
    return character.model_copy(update={"name": name, "description": description})

"""What only a generated character is given: the features that its concept is about, and its disadvantages."""

from tangent_builder.character.edits import add_disadvantage, add_feature, combine
from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rulebook.schema.mechanics import NeedsGm

from .companions import unused_names
from .draft import Draft
from .needs import supply
from .tuning import tuning


def take_essentials(draft: Draft, archetype: Archetype) -> None:
    essentials, names = archetype.priorities.essentials, draft.shuffled(unused_names(draft))
    for at, key in enumerate(essentials):
        feature = draft.book.features[key]
        if sum(held.entry is feature for held in draft.now.build.holdings) <= essentials[:at].count(key):
            picks = names[at : at + 1] if feature.brings == "companion" and feature.choice else []
            needed = supply(draft, [n for n in feature.requires if not isinstance(n, NeedsGm)], archetype)
            draft.attempt(combine(needed, add_feature(key, picks)), asking=True)


def take_disadvantages(draft: Draft, archetype: Archetype) -> None:
    """None, if the player has chosen some."""
    taste = tuning()
    count = 0 if draft.character.disadvantages else draft.dice.choice(taste.disadvantage_counts)
    for fitting in draft.shuffled(archetype.priorities.disadvantages):
        if len(draft.character.disadvantages) >= count or not count:
            break
        entry = draft.book.disadvantages[fitting.id]
        # A worse level that changes numbers could undo what the character is good at.
        mild = entry.levels[: 2 if entry.narrative else 1]
        level = draft.dice.choice([each for each in entry.levels if each.name == fitting.level] or mild)
        draft.attempt(
            add_disadvantage(entry.id, level.bp, level.name, [fitting.choice] if fitting.choice else [])
        )

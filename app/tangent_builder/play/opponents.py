"""The ready-made opponents of the rule pack."""

from functools import lru_cache

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.model import Character
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules import evaluate

from .character_in_play import CharacterInPlay


@lru_cache(maxsize=2)
def stock_opponents(book: Rulebook) -> dict[str, CharacterInPlay]:
    """By id."""
    campaign = Campaign(book, book.numbers.budget, book.numbers.limits)
    characters = map(Character.model_validate, book.fighting.opponents)
    return {str(each.id): CharacterInPlay(evaluate(each, campaign)) for each in characters}

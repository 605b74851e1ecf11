"""The stock NPCs of the rule pack, ready to fight."""

from functools import lru_cache

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.planning.npcs import stock_npc
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules import evaluate_npc

from .character_in_play import CharacterInPlay


@lru_cache(maxsize=8)
def stock_in_play(book: Rulebook, key: str) -> CharacterInPlay:
    """By its id in `book.stock_npcs`."""
    campaign = Campaign(book, book.numbers.budget, book.numbers.limits)
    return CharacterInPlay(evaluate_npc(stock_npc(book, key), campaign))

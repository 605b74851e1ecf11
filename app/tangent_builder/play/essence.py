"""Paying Essence, and the strain of a power that fails."""

from .body import changes, hurt
from .character_in_play import CharacterInPlay
from .outcome import Outcome, Refusal, done, refuse_unless_amount
from .state import PlayState


def spend_essence(character: CharacterInPlay, points: int) -> Outcome:
    """For what is not rolled, such as an augmentation."""
    refuse_unless_amount("The Essence", points)
    if "essence" not in character.pools:
        raise Refusal("This character has no Essence.")
    state, lines = drawn(character, points)
    return done(state, f"{points} Essence spent", lines)


def drawn(character: CharacterInPlay, points: int) -> tuple[PlayState, list[str]]:
    """What the pool lacks is paid in Health."""
    own = min(points, pool.now if (pool := character.pools.get("essence")) else 0)
    drained = character.at(character.state.changed(essence_spent=character.state.essence_spent + own))
    state, _ = hurt(drained, (points - own) * character.book.play.health_per_essence, "lethal", inward=True)
    short = [f"{points - own} Essence short, paid with the body"] if points > own else []
    return state, [*short, *changes(character, character.at(state))]


def strained(character: CharacterInPlay, short_by: int) -> tuple[PlayState, list[str]]:
    return hurt(character, max(short_by, 0) // character.book.play.miss_step, "nonlethal", inward=True)

"""What a power costs."""

from tangent_builder.rules.stats.powers import Power

from .body import changes, hurt
from .character_in_play import CharacterInPlay
from .outcome import Outcome, Refusal, done, refuse_unless_amount
from .state import PlayState


def essence_cost(character: CharacterInPlay, power: Power, cr: int | None = None) -> int:
    """A CR between two rows of the table takes the lower. A special ability is free."""
    costs, cr = character.book.numbers.essence_by_cr, character.book.play.casting_cr if cr is None else cr
    return 0 if power.special else max((cost for row, cost in costs.items() if row <= cr), default=0)


def spend_essence(character: CharacterInPlay, points: int) -> Outcome:
    """For what is not rolled, such as an augmentation."""
    refuse_unless_amount("The Essence", points)
    if "essence" not in character.pools:
        raise Refusal("This character has no Essence.")
    state, lines = _drawn(character, points)
    return done(state, f"{points} Essence spent", lines)


def cast(character: CharacterInPlay, power: Power, cr: int | None) -> tuple[PlayState, list[str]]:
    return _drawn(character, essence_cost(character, power, cr))


def _drawn(character: CharacterInPlay, points: int) -> tuple[PlayState, list[str]]:
    """What the pool lacks is paid in Health."""
    own = min(points, pool.now if (pool := character.pools.get("essence")) else 0)
    drained = character.at(character.state.changed(essence_spent=character.state.essence_spent + own))
    state, _ = hurt(drained, (points - own) * character.book.play.health_per_essence, "lethal")
    short = [f"{points - own} Essence short, paid with the body"] if points > own else []
    return state, [*short, *changes(character, character.at(state))]

"""Carrying what a fight has done to a character, or to its companion, over to its own state in Play."""

from tangent_builder.play.companions import with_companion
from tangent_builder.play.outcome import done
from tangent_builder.play.state import FRESH, PlayState

from .fight import Combatant, Fight


def from_the_library(fight: Fight) -> list[Combatant]:
    """A squad of copies of one character has no one state to carry."""
    fighters = fight.combatants.values()
    return [each for each in fighters if each.entrant.source == "library" and each.entrant.count == 1]


def own_state(fighter: Combatant, in_play: PlayState) -> PlayState:
    """`in_play`, here and below, is the state of the character, which holds its companions' too."""
    key = fighter.entrant.companion
    return in_play.companions.get(key, FRESH) if key else in_play


def has_news(fight: Fight, fighter: Combatant) -> bool:
    """Whether the fight has left a mark on it that has not been carried yet."""
    return _lasting(fighter.now.state) != _lasting(_last_shared(fight, fighter))


def has_moved_on(fight: Fight, fighter: Combatant, in_play: PlayState) -> bool:
    """Whether something has happened in Play that the fight does not know of, and carrying would erase."""
    known = (_last_shared(fight, fighter), fighter.now.state)
    return _lasting(own_state(fighter, in_play)) not in map(_lasting, known)


def carried(fight: Fight, fighter: Combatant, in_play: PlayState) -> PlayState:
    own = own_state(fighter, in_play)
    state = fighter.now.state.starting_round(own.round).changed(
        companions=own.companions, awards=own.awards, log=own.log
    )
    state = done(state, f"Back from the fight: {fight.encounter.title}", fighter.now.ailments).state
    return with_companion(in_play, key, state) if (key := fighter.entrant.companion) else state


def noted(fight: Fight, fighter: Combatant) -> Fight:
    """Once it has been carried, so that carrying it again later asks no question."""
    return fight.changed(carried={**fight.saved.carried, fighter.key: fighter.now.state})


def _last_shared(fight: Fight, fighter: Combatant) -> PlayState:
    return fight.saved.carried.get(fighter.key, fighter.entrant.state)


def _lasting(state: PlayState) -> PlayState:
    return state.starting_round(1).changed(companions={}, awards={}, log=(), last_roll=None, maximums={})

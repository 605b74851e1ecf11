"""Karma and Plot Points.

I Got This and So Mote it Be are declared with their roll (`checks.Attempt`, `strikes.attack`), Not What I
Meant is `checks.reroll` and Second Wind is `rest.second_wind`. Wherever `plot` is true, a Plot Point pays.
"""

from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.text import counted

from .body import refuse_if_dead
from .character_in_play import CharacterInPlay
from .conditions import condition_at, without
from .outcome import Outcome, Refusal, done, refuse_unless_amount
from .state import PlayState


def paid(
    character: CharacterInPlay, use: str, *, plot: bool = False, points: int = 1
) -> tuple[PlayState, str]:
    """The state once a use is paid for, and a line for the log."""
    refuse_if_dead(character)
    state = character.state
    if plot:
        if (left := state.plot_points - points) < 0:
            raise Refusal(f"{use} takes {counted(points, 'Plot Point')}, and you have {state.plot_points}.")
        return state.changed(plot_points=left), f"{use}: {counted(left, 'Plot Point')} left"
    if not character.has("karma"):
        raise Refusal(f"{use} takes Karma, which a companion or vehicle does not have.")
    now, limit = character.pools["karma"].now, character.stat("karma_debt").number
    if (left := now - points) < -limit:
        raise Refusal(f"Karma is at {now} and the debt limit is {limit}, so {use} cannot be paid for.")
    debt = ". In debt: the GM may turn luck against you" if left < 0 else ""
    return state.changed(karma_spent=state.karma_spent + points), f"{use}: Karma {now} → {left}{debt}"


def shake_it_off(character: CharacterInPlay, index: int, *, plot: bool = False) -> Outcome:
    """One stage off a temporary condition, which ends at the first. `index` is as for `condition_at`."""
    found = condition_at(character, index)
    if not found.entry.temporary:
        raise Refusal(f"{found.name} is not a temporary condition, so it cannot be shaken off.")
    state, line = paid(character, "Shake it Off", plot=plot)
    held, stages = state.conditions, character.book.play.stages
    if (stage := min(held[index].stage, len(stages)) - 1) < 1:
        return done(without(state, index), f"{found.name} is shaken off", [line])
    eased = (*held[:index], held[index].changed(stage=stage), *held[index + 1 :])
    return done(state.changed(conditions=eased), f"{found.name} eases to {stages[stage - 1]}", [line])


def by_will_alone(character: CharacterInPlay, deed: str = "", *, plot: bool = False) -> Outcome:
    state, line = paid(character, "By Will Alone", plot=plot)
    return done(state, "By Will Alone", filter(None, (deed, line, "The GM decides what it takes.")))


def karma_features(character: CharacterInPlay) -> dict[str, tuple[str, int]]:
    """The name and cost of each held feature that runs on Karma, by its key."""
    return {
        stack.key: (stack.label, entry.karma_cost)
        for stack in character.profile.stacks
        if isinstance(entry := stack.first.entry, Feature) and entry.karma_cost
    }


def use_karma_feature(character: CharacterInPlay, key: str, *, plot: bool = False) -> Outcome:
    if not (found := karma_features(character).get(key)):
        raise Refusal(f'"{key}" is not one of this character\'s Karma features.')
    name, cost = found
    state, line = paid(character, name, plot=plot, points=cost)
    return done(state, name, [line])


def regain_karma(character: CharacterInPlay, points: int = 1) -> Outcome:
    """For a heroic deed or a new chapter. It never passes the pool."""
    refuse_unless_amount("The Karma", points)
    if not character.state.karma_spent:
        raise Refusal("Karma is already full.")
    state = character.state.changed(karma_spent=max(character.state.karma_spent - points, 0))
    return done(state, f"Karma {character.pools['karma'].now} → {character.at(state).pools['karma'].now}")


def set_plot_points(character: CharacterInPlay, points: int) -> Outcome:
    refuse_unless_amount("The number of Plot Points", points, 0)
    return done(
        character.state.changed(plot_points=points), f"Plot Points {character.state.plot_points} → {points}"
    )

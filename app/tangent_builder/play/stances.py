"""Starting and ending buffs, stances and attack options. A temporary pool's dice are named "temporary"."""

from collections.abc import Collection

from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.item_text import duration_text
from tangent_builder.rules.stats.effects.scales import rounds_of
from tangent_builder.rules.stats.effects.stances import duration_of, temporary_dice

from .character_in_play import CharacterInPlay
from .conditions import afflicted
from .essence import drawn
from .karma import paid
from .outcome import Refusal
from .state import PlayState, SavedCondition, SavedStance
from .supplies import use_key
from .uses import spent


def begun(
    character: CharacterInPlay, key: str, setting: SavedStance, rolls: Rolls, *, plot: bool = False
) -> tuple[PlayState, list[str]]:
    """Pays its own costs, which a power's Essence is not, and starts its time."""
    switch = next((each for each in character.switches if each.key == key and each.stance), None)
    if not (switch and switch.stance):
        raise Refusal(f'This character has no stance "{key}".')
    if setting.points > switch.most_points:
        raise Refusal(f"{switch.name} allows at most {switch.most_points}, not {setting.points}.")
    if setting.pick and setting.pick not in switch.stance.picks:
        raise Refusal(f'{switch.name} cannot be set to "{setting.pick}".')
    profile = character.switched([key], {key: setting}).profile
    stance, lines = next(each for each in profile.stances if each.key == key), []
    if karma := stance.rule.karma * stance.points:
        state, line = paid(character, stance.name, plot=plot, points=karma)
        character, lines = character.at(state), [line]
    if stance.stack and stance.stack.first.entry.uses and (use := use_key(stance.stack)) in character.uses:
        state, line = spent(character, use)
        character, lines = character.at(state), [*lines, line]
    state, cost = drawn(character, stance.rule.essence)
    lasts, dice = duration_of(profile, stance), temporary_dice(profile, stance)
    pool = rolls.roll("temporary", dice) + dice.flat if stance.rule.temporary else None
    setting = setting.changed(
        rounds=1 if stance.rule.option and not lasts else time_of(character, key, setting), pool=pool
    )
    state = state.changed(
        switches=tuple(dict.fromkeys((*state.switches, key))), stances={**state.stances, key: setting}
    )
    lines += [*cost, *([f"{pool} temporary points"] if pool else [])]
    return state, [*lines, f"{stance.name} lasts {duration_text(lasts)}"] if lasts and stance.stack else lines


def run_out(character: CharacterInPlay, keys: Collection[str]) -> tuple[PlayState, list[str]]:
    """Each ends, and brings the condition that follows it, which its own immunity no longer keeps off."""
    state, lines = character.state, []
    state = state.changed(
        switches=tuple(key for key in state.switches if key not in keys),
        stances={key: each for key, each in state.stances.items() if key not in keys},
    )
    for stance in character.profile.stances:
        if stance.key in keys:
            lines.append(f"{stance.name} ends")
            if after := stance.rule.then:
                before, state = state, afflicted(character.at(state), SavedCondition(id=after))
                lines += [f"{character.book.conditions[after].name} follows"] if state != before else []
    return state, lines


def time_of(character: CharacterInPlay, key: str, setting: SavedStance) -> int | None:
    """The rounds that one of its stances lasts when set so. None for no time that a fight counts."""
    profile = character.switched([key], {key: setting}).profile
    return rounds_of(profile, duration_of(profile, next(each for each in profile.stances if each.key == key)))


def round_passed(character: CharacterInPlay) -> tuple[PlayState, list[str]]:
    held = character.state.stances
    state, lines = run_out(character, [key for key, each in held.items() if each.rounds == 1])
    left = {key: each.changed(rounds=each.rounds and each.rounds - 1) for key, each in state.stances.items()}
    return state.changed(stances=left), lines

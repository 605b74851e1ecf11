"""Switching situational effects and stances on and off."""

from collections.abc import Iterable
from dataclasses import replace

from tangent_builder.dice.rolls import Rolls
from tangent_builder.rules.stats.effects.applied import HASTE

from .body import refuse_if_dead, refuse_unless_able
from .character_in_play import CharacterInPlay
from .checks import Attempt, roll, takes_ten
from .outcome import Outcome, Refusal, done
from .stances import begun, run_out
from .state import SavedStance

_AS_IT_COMES = SavedStance()


def set_switch(
    character: CharacterInPlay,
    key: str,
    on: bool,
    setting: SavedStance = _AS_IT_COMES,
    rolls: Rolls | None = None,
) -> Outcome:
    """`key` is one of `character.switches`. A stance is paid for, and a power's is cast on oneself."""
    if not (switch := next((each for each in character.switches if each.key == key), None)):
        raise Refusal(f'This character has no situational effect "{key}".')
    title, rolls = (
        f"{'On' if on else 'Off'}: {switch.name if switch.stance else switch.label}",
        rolls or Rolls(),
    )
    if switch.kind == "option" and on and character.state.has_attacked:
        raise Refusal(
            f"{switch.name} is declared with an attack, and you have already attacked in this round. "
            "Tick it with your next attack."
        )
    if switch.stance and not on:
        state, lines = run_out(character, [key])
        helped = (character.target.defense or 0) > (character.at(state).target.defense or 0)
        if switch.kind == "option" and state.defended and helped:
            raise Refusal(f"You have defended with {switch.name}, so it holds until the next round.")
        return done(state, title, lines[1:])
    if switch.stance and not switch.stance.stack:
        attempt = Attempt(f"power.{key}", on_self=setting)
        return roll(character, replace(attempt, take_ten=takes_ten(character, attempt)), rolls)
    if switch.stance:
        # A pool that soaks a blow, or what a situation brings, takes no action.
        rule = switch.stance.rule
        (refuse_if_dead if rule.temporary or rule.situational else refuse_unless_able)(character)
        state, lines = begun(character, key, setting, rolls)
        return done(state, title, lines)
    others = tuple(each for each in character.state.switches if each != key)
    if switch.kind == "pace" and on:  # One pace at a time.
        others = unhurried(others)
    return done(character.state.changed(switches=(*others, key) if on else others), title)


def unhurried(switches: Iterable[str]) -> tuple[str, ...]:
    """Without a pace's penalty on subtle actions."""
    return tuple(key for key in switches if not key.startswith(HASTE))

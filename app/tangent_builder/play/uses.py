"""Limited uses of traits, features, augmentations and items."""

from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls
from tangent_builder.text import counted

from .body import changes, refuse_if_dead
from .character_in_play import CharacterInPlay
from .conditions import ended
from .healing import treated
from .outcome import Outcome, Refusal, done
from .state import PlayState
from .supplies import Use


def use(character: CharacterInPlay, key: str, rolls: Rolls, *, on_self: bool = True) -> Outcome:
    """`key` is one of `character.uses`. Its healing dice are named "healing".

    Advantage and rerolls are only counted here: `checks` spends them together with their roll.
    """
    refuse_if_dead(character)
    found, (state, line) = _found(character, key), spent(character, key)
    rule, lines = found.rule, [line]
    if rule.gives == "karma":
        state = state.changed(karma_spent=max(state.karma_spent - 1, 0))
        lines += changes(character, character.at(state))
    if on_self:
        state, endings = ended(state, [each for each in character.conditions if each.entry.id in rule.ends])
        lines += endings
    if rule.heals:
        dice = Dice.parse(rule.heals)
        amount = max(rolls.roll("healing", dice) + dice.flat, 0)
        lines.append(f"Heals {amount} on {dice}")
        if on_self and "health" in character.pools:
            state, healed = treated(character.at(state), amount, "health")
            lines += healed
    return done(state, f"Used {found.name}", lines)


def restock(character: CharacterInPlay, key: str) -> Outcome:
    found = _found(character, key)
    if found.now == found.full:
        raise Refusal(f"{found.name} is already full.")
    used = {at: count for at, count in character.state.used.items() if at != key}
    return done(character.state.changed(used=used), f"{found.name}: {found.now} → {found.full}")


def spent(character: CharacterInPlay, key: str, count: int = 1) -> tuple[PlayState, str]:
    found = _found(character, key)
    if found.rule.per == "any":
        return character.state, f"{found.name}: no limit"
    if found.now < count:
        raise Refusal(f"{found.name} has {counted(found.now, 'use') if found.now else 'no uses'} left.")
    state = character.state.changed(used={**character.state.used, key: found.full - found.now + count})
    return state, f"{found.name}: {found.now - count} of {found.full} left"


def refreshed(character: CharacterInPlay, per: str) -> tuple[PlayState, list[str]]:
    back = {
        key: each for key, each in character.uses.items() if each.rule.per == per and each.now < each.full
    }
    used = {key: count for key, count in character.state.used.items() if key not in back}
    return character.state.changed(used=used), [f"{u.name}: {u.now} → {u.full}" for u in back.values()]


def _found(character: CharacterInPlay, key: str) -> Use:
    if key not in character.uses:
        raise Refusal(f'This character has nothing called "{key}" to use.')
    return character.uses[key]

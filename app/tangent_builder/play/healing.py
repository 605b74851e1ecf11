"""Healing, repair, new limbs and revival."""

from typing import Literal

from tangent_builder.combat.resolution.wounds import Limb

from .body import changes, refuse_if_dead
from .character_in_play import CharacterInPlay
from .conditions import ended
from .outcome import Outcome, Refusal, done, refuse_unless_amount
from .state import PlayState

Healed = Literal["vitality", "health", "structure", "essence"]
Replacement = Literal["bio", "synthetic", "regrown"]


def heal(
    character: CharacterInPlay, amount: int, pool: Healed = "health", part: str | None = None
) -> Outcome:
    """Typed healing, or repair for "structure". It mends `part` first, then the worst hurt."""
    refuse_if_dead(character)
    refuse_unless_amount("The healing", amount)
    if not (gauge := character.pools.get(pool)):
        raise Refusal(f"This character has no {pool.title()}.")
    if part and part not in character.parts:
        raise Refusal(f'There is no body part "{part}".')
    state, lines = treated(character, amount, pool, part)
    if state == character.state:
        raise Refusal(f"{gauge.name} is already full.")
    return done(state, f"{'Repaired' if pool == 'structure' else 'Restored'} {amount} {gauge.name}", lines)


def treated(
    character: CharacterInPlay, amount: int, pool: Healed, part: str | None = None
) -> tuple[PlayState, list[str]]:
    state = restored(character, amount, pool, part)
    cured = [each for each in character.conditions if each.entry.ended_by == "healing" and pool != "essence"]
    state, endings = ended(state, cured)
    after = character.at(state)
    past = [f"Still {-after.wounds.health} past 0"] if after.wounds.health < 0 else []
    return state, [*changes(character, after), *past, *endings]


def restored(
    character: CharacterInPlay, amount: int, pool: Healed, part: str | None = None, *, limbs: bool = True
) -> PlayState:
    """Without `limbs` a disabled part is left as it is, since it needs treatment."""
    state = character.state
    if pool in ("vitality", "essence"):
        gauge, key = character.pools[pool], "vitality_lost" if pool == "vitality" else "essence_spent"
        return state.changed(**{key: max(gauge.full - gauge.now - amount, 0)})
    lost = character.wounds.full_health - character.wounds.health
    if character.wounds.structure:
        state = state.changed(vitality_lost=0)
    parts, left = dict(state.parts), amount
    for each in sorted(character.parts.values(), key=lambda each: (each.id != part, -each.damage)):
        if each.state is Limb.SOUND or (limbs and each.state is Limb.DISABLED):
            parts[each.id] = each.damage - (mended := min(each.damage, left))
            left -= mended
    state = state.changed(health_lost=max(lost - amount, 0), parts={at: n for at, n in parts.items() if n})
    sound = {each.id for each in character.at(state).parts.values() if each.state is Limb.SOUND}
    return state.changed(given_out=tuple(at for at in state.given_out if at not in sound))


def regrows(character: CharacterInPlay) -> bool:
    return any(
        stack.first.entry.recovery and stack.first.entry.recovery.regrows
        for stack in character.profile.stacks
    )


def replace_limb(character: CharacterInPlay, part: str, kind: Replacement) -> Outcome:
    """The part is sound again. The Health that was lost with it still has to heal."""
    play, state = character.book.play, character.state
    if not (old := character.parts.get(part)):
        raise Refusal(f'There is no body part "{part}".')
    others = tuple(each for each in state.conditions if (each.id, each.part) != (play.crippled, part))
    if old.state is Limb.SOUND and others == state.conditions:
        raise Refusal(f"The {old.name.lower()} is sound, and needs no replacing.")
    if kind == "regrown" and not regrows(character):
        raise Refusal("This character has nothing that grows a limb back.")
    state = state.changed(
        parts={at: damage for at, damage in state.parts.items() if at != part},
        given_out=tuple(at for at in state.given_out if at != part),
        ruined=tuple(at for at in state.ruined if at != part),
        synthetic=tuple(sorted({*state.synthetic} - {part} | ({part} if kind == "synthetic" else set()))),
        conditions=others,
    )
    surgery = f"A day of surgery at Tech Level {play.replacement_tech_level} or better"
    takes = {
        "bio": f"{surgery}, and a day to match the limb or 2d4 days to grow it.",
        "synthetic": f"{surgery}.",
        "regrown": "It grows back by itself.",
    }
    return done(state, f"{old.name} replaced ({kind})", [takes[kind]])


def revive(character: CharacterInPlay) -> Outcome:
    """Ruling P4. A Karma debt stays."""
    if character.alive:
        raise Refusal(f"{character.evaluation.character.title} is not dead.")
    play, state, wounds = character.book.play, character.state, character.wounds
    state = state.changed(
        dead=False,
        health_lost=max(wounds.full_health - play.revival_health, 0),
        vitality_lost=0 if wounds.structure else state.vitality_lost,
    )
    state, endings = ended(
        state, [each for each in character.conditions if each.index is not None and each.entry.temporary]
    )
    if not character.has("karma"):  # A companion or vehicle has neither Karma nor awards to pay with.
        return done(
            state,
            "Rebuilt" if wounds.structure else "Revived",
            [*changes(character, character.at(state)), *endings],
        )
    state = state.changed(
        karma_spent=max(state.karma_spent, character.pools["karma"].full),
        owed=character.repaid + character.owed + play.revival_points,
    )
    owing = f"{play.revival_points} Award Points are owed, {character.at(state).owed} in all"
    return done(state, "Revived", [*changes(character, character.at(state)), owing, *endings])

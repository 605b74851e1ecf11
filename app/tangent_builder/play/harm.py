"""Taking a hit, and the passing of a round. The character's own dice are named "save" and "limb"."""

from collections.abc import Collection

from tangent_builder.combat.resolution.account import Account
from tangent_builder.combat.resolution.aftermath import Aftermath, aftermath
from tangent_builder.combat.resolution.damage import Blow, resolve_blow
from tangent_builder.combat.resolution.failures import Breakdown, breakdowns
from tangent_builder.combat.resolution.guard import recharged
from tangent_builder.combat.resolution.wounds import Harm
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls
from tangent_builder.text import counted

from .body import changes, hurt, refuse_if_dead, wounded
from .character_in_play import CharacterInPlay
from .conditions import afflicted, ended
from .outcome import Outcome, Refusal, done, refuse_unless_amount, worded
from .stances import round_passed
from .state import PlayState, SavedCondition, SavedField
from .uses import refreshed
from .vehicles import broken


def take_blow(
    character: CharacterInPlay,
    blow: Blow,
    rolls: Rolls,
    *,
    resisted: bool = False,
    switches: Collection[str] = (),
) -> Outcome:
    """`resisted` is for concussive damage (P3), and `switches` hold for this blow alone.

    Also raises ScenarioError or RollError.
    """
    refuse_if_dead(character)
    refuse_unless_amount("The damage", blow.amount)
    refuse_unless_amount("The penetration", blow.penetration, 0)
    refuse_unless_amount("The sneak and burst damage", blow.added, 0)
    character = _facing(character, blow)
    account = resolve_blow(character.book, blow, character.switched(switches).target)
    effects = aftermath(account, rolls, character.wounds, resisted=resisted)
    return attacked(character, account, effects, rolls)


def foresee(
    character: CharacterInPlay, blow: Blow, *, resisted: bool = False, switches: Collection[str] = ()
) -> list[str]:
    """What `take_blow` would do. A save is named with its CR, and neither it nor a failure is rolled."""
    target = _facing(character, blow).switched(switches).target
    account = resolve_blow(character.book, blow, target.model_copy(update={"saves": {}}))
    effects = aftermath(account, Rolls(), character.wounds, resisted=resisted)
    lines = (line for line in (*account.lines, *effects.lines) if line.key != "failure")
    return [*worded(lines), *_unrolled(effects.breakdowns)]


def _unrolled(due: Collection[Breakdown]) -> list[str]:
    return [f"It rolls {counted(len(due), 'failure')}"] if due else []


def attacked(
    character: CharacterInPlay, account: Account, effects: Aftermath, rolls: Rolls | None = None
) -> Outcome:
    """Puts an attack on this character, hit or miss, into its state."""
    state = wounded(character, effects.wounds or character.wounds)
    state = state.changed(defended=state.defended + account.guard.defended)
    if account.ap != account.guard.ap or account.adapts_to:
        saved = _field(character)
        lost = saved.ap_lost + account.guard.ap - account.ap
        state = _with_field(
            character, state, SavedField(ap_lost=lost, adapted_to=account.adapts_to or saved.adapted_to)
        )
    if (part := account.location) and effects.gives_out:
        state = state.changed(given_out=tuple(sorted({*state.given_out, part})))
    if part and effects.failure:
        hurts = character.book.play.hurts[character.book.body_parts[part].region]
        kind = hurts.severe if effects.failure == "severe" else hurts.failed
        where = part if kind == character.book.play.crippled else ""
        state = afflicted(
            character.at(state), SavedCondition(id=kind, rounds=effects.rounds or None, part=where)
        )
    for rider in account.riders:
        rounds = rider.rounds or character.book.conditions[rider.condition].rounds
        state = afflicted(
            character.at(state), SavedCondition(id=rider.condition, rounds=rounds, amount=rider.amount)
        )
    if account.spent:
        state = state.changed(out_of_order=(*state.out_of_order, *account.spent))
    state, failed = (
        broken(character.at(state), effects.breakdowns, rolls or Rolls())
        if effects.breakdowns
        else (state, [])
    )
    title = f"Took {account.damage} damage" if account.hit else "The attack missed"
    outcome = done(state, title, [*worded([*account.lines, *effects.lines]), *failed])
    return outcome._replace(total=account.damage, succeeded=account.hit)


def lose(
    character: CharacterInPlay,
    amount: int,
    harm: Harm = "lethal",
    part: str | None = None,
    rolls: Rolls | None = None,
    *,
    critical: bool = False,
) -> Outcome:
    """Damage that is already worked out: nothing reduces it, and only a vehicle's failure is rolled."""
    refuse_if_dead(character)
    refuse_unless_amount("The damage", amount)
    if part and part not in character.parts:
        raise Refusal(f'There is no body part "{part}".')
    state, lines = hurt(character, amount, harm, part)
    state, failed = _failing(character, state, amount, rolls or Rolls(), critical=critical)
    return done(state, f"Took {amount} damage", [*lines, *failed])._replace(total=amount)


def foresee_loss(
    character: CharacterInPlay, amount: int, harm: Harm, part: str | None = None, *, critical: bool = False
) -> list[str]:
    """What `lose` would do, with no failure rolled."""
    state, lines = hurt(character, amount, harm, part)
    due = _breakdowns(character, character.at(state), amount, Rolls(), critical=critical)
    return [*lines, *_unrolled(due)]


def next_round(character: CharacterInPlay, rolls: Rolls, sparing: Collection[SavedCondition] = ()) -> Outcome:
    """The field recharges, ongoing damage is taken (its dice have its condition's id), and time runs down.

    The conditions in `sparing` keep their time.
    """
    state, lines = character.state.starting_round(character.state.round + 1), []
    if field := character.target.field:
        lost = (field.full_ap or 0) - recharged(field, field.ap)
        state = _with_field(character, state, _field(character).changed(ap_lost=lost))
    for each in character.profile.conditions:
        if (ongoing := each.entry.damage) and (now := character.at(state)).alive:
            dice = Dice.parse(ongoing.dice)
            damage = rolled = max(rolls.roll(each.entry.id, dice) + dice.flat, 0)
            if ongoing.type:  # It is already inside the field.
                damage = resolve_blow(
                    character.book, Blow(rolled, ongoing.type), now.target.model_copy(update={"field": None})
                ).damage
            state, _ = hurt(now, damage, "lethal")
            lines.append(f"{each.name}: {f'{rolled} on {dice}, ' if dice.groups else ''}{damage} taken")
            state, failed = _failing(now, state, damage, rolls)
            lines += failed
    held, before = state.conditions, [each for each in character.state.conditions if each not in sparing]
    last = [place for place, each in enumerate(held) if each.rounds == 1 and each in before]
    over = [each for each in character.conditions if each.index in last]
    shorter = tuple(
        c.changed(rounds=c.rounds - 1) if c.rounds and c.rounds > 1 and c in before else c for c in held
    )
    state, endings = ended(state.changed(conditions=shorter), over)
    if any(each.entry.fatal for each in over):
        state = state.changed(dead=True, health_lost=max(state.health_lost, character.wounds.full_health))
    lines += [*changes(character, character.at(state)), *endings]
    state, run_down = round_passed(character.at(state))
    state, _ = refreshed(character.at(state), "round")
    return done(state, f"Round {state.round}", [*lines, *run_down])


def _failing(
    character: CharacterInPlay, hurt: PlayState, damage: int, rolls: Rolls, *, critical: bool = False
) -> tuple[PlayState, list[str]]:
    """The state once a vehicle has rolled for a critical hit or for falling to half its Structure."""
    after = character.at(hurt)
    if not (rolled := _breakdowns(character, after, damage, rolls, critical=critical)):
        return hurt, []
    state, lines = broken(after, rolled, rolls)
    return state, [*worded(each.line for each in rolled), *lines]


def _breakdowns(
    before: CharacterInPlay, after: CharacterInPlay, damage: int, rolls: Rolls, *, critical: bool
) -> list[Breakdown]:
    if not before.is_vehicle:
        return []
    return breakdowns(before.book, rolls, damage, before.wounds, after.wounds, critical=critical)


def _facing(character: CharacterInPlay, blow: Blow) -> CharacterInPlay:
    """A blow straight after a Defense roll that did not stop it meets that defense, and not the next."""
    if blow.defended and character.state.defense_failed:
        return character.at(character.state.changed(defended=character.state.defended - 1))
    return character


def _field(character: CharacterInPlay) -> SavedField:
    return character.state.fields.get(character.field_key, SavedField())


def _with_field(character: CharacterInPlay, state: PlayState, field: SavedField) -> PlayState:
    fields = {**state.fields, character.field_key: field}
    return state.changed(fields={key: each for key, each in fields.items() if each != SavedField()})

"""Taking a hit, and the passing of a round. The character's own dice are named "save" and "limb"."""

from dataclasses import dataclass

from tangent_builder.combat.fighter.targets import guarded
from tangent_builder.combat.resolution.account import Account, resolve
from tangent_builder.combat.resolution.aftermath import Aftermath, aftermath
from tangent_builder.combat.resolution.guard import recharged
from tangent_builder.combat.resolution.scenario import Attacker, Scenario, ScenarioWeapon, Situation
from tangent_builder.combat.resolution.wounds import Harm, Limb
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.schema.weapons import ConcussionSource, DamageType
from tangent_builder.rules.stats.stat import SituationalModifier

from .body import changes, hurt, refuse_if_dead, wounded
from .character_in_play import CharacterInPlay
from .conditions import afflicted, ended
from .outcome import Outcome, Refusal, done, refuse_unless_amount, worded
from .state import PlayState, SavedCondition

_SURE_HIT = Attacker.model_construct(ability=0, rank=0, bonus=10**9)
_PLAIN_FACES = {"strike": 10, "defense": 10}


@dataclass(frozen=True)
class Blow:
    """A hit that has landed, before anything is taken off."""

    amount: int
    type: DamageType = "blunt"
    location: str | None = None
    """Of a called shot or a critical, which call for a save. None is an ordinary hit, to the torso."""
    penetration: int = 0
    nonlethal: bool = False
    defended: bool = False
    """The character made a defense, so its Defense score comes off (A4)."""
    melee: bool = False
    source: ConcussionSource = "explosion"
    resisted: bool = False
    """The character tried to reduce concussive damage (P3)."""
    situational: tuple[SituationalModifier, ...] = ()
    """Those of `targets.guard_situational modifiers(table.profile)` that hold."""


def take_blow(table: CharacterInPlay, blow: Blow, rolls: Rolls) -> Outcome:
    """Through Defense score, field, armor and Toughness. Also raises ScenarioError or RollError."""
    refuse_if_dead(table)
    refuse_unless_amount("The damage", blow.amount)
    refuse_unless_amount("The penetration", blow.penetration, 0)
    table = _facing(table, blow)
    return _taken(table, _landed(table, blow), rolls, blow.resisted)


def foresee(table: CharacterInPlay, blow: Blow) -> list[str]:
    """What `take_blow` would do. A save is named with its CR, and not rolled."""
    account = _landed(_facing(table, blow), blow, saving=False)
    return worded([*account.lines, *aftermath(account, Rolls(), table.wounds, resisted=blow.resisted).lines])


def incoming(
    table: CharacterInPlay, scenario: Scenario, situational: tuple[SituationalModifier, ...] = ()
) -> Scenario:
    """The scenario with this character, as it now stands, for its target."""
    situation = scenario.attack
    if any(each.entry.exposed for each in table.conditions):
        roll = None if situation.roll == "disadvantage" else "advantage"
        situation = situation.model_copy(update={"roll": roll})
    always = (a._replace(target="defense") for a in table.stat("defense").situational if not a.when)
    target = guarded(table.target, dict.fromkeys((*always, *situational)))
    return scenario.model_copy(update={"target": target, "attack": situation})


def lose(table: CharacterInPlay, amount: int, harm: Harm = "lethal", part: str | None = None) -> Outcome:
    """Damage that is already worked out: nothing reduces it, and it calls for no roll."""
    refuse_if_dead(table)
    refuse_unless_amount("The damage", amount)
    if part and part not in table.parts:
        raise Refusal(f'There is no body part "{part}".')
    state, lines = hurt(table, amount, harm, part)
    return done(state, f"Took {amount} damage", lines)._replace(total=amount)


def next_round(table: CharacterInPlay, rolls: Rolls) -> Outcome:
    """The field recharges, ongoing damage is taken (its dice have its condition's id), and time runs down."""
    state, lines = table.state.changed(round=table.state.round + 1, defended=0), []
    if field := table.target.field:
        state = state.changed(ap_lost=(field.full_ap or 0) - recharged(field, field.ap))
    for each in table.conditions:
        if (ongoing := each.entry.damage) and (now := table.at(state)).alive:
            dice = Dice.parse(ongoing.dice)
            damage = rolled = max(rolls.roll(each.entry.id, dice) + dice.flat, 0)
            if ongoing.type:  # It is already inside the field.
                damage = _landed(now, Blow(rolled, ongoing.type), shielded=False).damage
            state, _ = hurt(now, damage, "lethal")
            lines.append(f"{each.name}: {rolled} on {dice}, {damage} taken")
    held = state.conditions
    over = [each for each in table.conditions if each.index is not None and held[each.index].rounds == 1]
    counted = tuple(c.changed(rounds=c.rounds - 1) if c.rounds and c.rounds > 1 else c for c in held)
    state, endings = ended(state.changed(conditions=counted), over)
    return done(state, f"Round {state.round}", [*lines, *changes(table, table.at(state)), *endings])


def _facing(table: CharacterInPlay, blow: Blow) -> CharacterInPlay:
    """A blow straight after a Defense roll that did not stop it meets that defense, and not the next."""
    if blow.defended and table.state.defense_failed:
        return table.at(table.state.changed(defended=table.state.defended - 1))
    return table


def _landed(table: CharacterInPlay, blow: Blow, *, shielded: bool = True, saving: bool = True) -> Account:
    weapon = ScenarioWeapon.model_construct(
        dice=str(blow.amount),
        type=blow.type,
        kind="melee" if blow.melee else "ballistic",
        penetration=blow.penetration,
        nonlethal=blow.nonlethal,
        source=blow.source,
    )
    target = guarded(table.target, blow.situational)
    update = {
        "prone": False,
        "defense": target.defense if blow.defended else None,
        "field": target.field if shielded else None,
        "saves": target.saves if saving else {},
    }
    scenario = Scenario.model_construct(
        attacker=_SURE_HIT,
        weapon=weapon,
        attack=Situation(called=blow.location),
        target=target.model_copy(update=update),
    )
    account = resolve(table.book, scenario, Rolls(_PLAIN_FACES))
    # The strike was a formality, so the account starts at the blow.
    start = [line.label for line in account.lines].index("Blow")
    account.lines[: start + 1] = [account.lines[start]._replace(text=blow.type)]
    return account


def _taken(table: CharacterInPlay, account: Account, rolls: Rolls, resisted: bool) -> Outcome:
    effects = aftermath(account, rolls, table.wounds, resisted=resisted)
    state = wounded(table, effects.wounds or table.wounds)
    state = state.changed(defended=state.defended + (account.strike.defense is not None))
    if field := table.target.field:
        state = state.changed(ap_lost=(field.full_ap or 0) - account.ap)
        if field.dr_adapted is not None and account.ap and account.hit:
            state = state.changed(adapted_to=account.strike.scenario.weapon.type)
    if (part := account.location) and state.parts.get(part) != table.state.parts.get(part):
        state = _limb_checked(table.at(state), account, rolls, part)
    if part and effects.effect:
        state = afflicted(table.at(state), _affliction(table, effects, part))
    title = f"Took {account.damage} damage" if account.hit else "The attack missed"
    outcome = done(state, title, worded([*account.lines, *effects.lines]))
    return outcome._replace(total=account.damage, succeeded=account.hit)


def _limb_checked(table: CharacterInPlay, account: Account, rolls: Rolls, part: str) -> PlayState:
    """A disabled part stays in use only if its Stamina check was rolled and made."""
    state, strike = table.state, account.strike
    if table.parts[part].state is not Limb.DISABLED:
        return state
    faces = [made.total for made in rolls.made if made.name == "limb"]
    stamina, cr = strike.scenario.target.saves.get("stamina"), table.book.fighting.limbs.check_cr
    checked = faces and stamina is not None and not table.parts[part].synthetic
    if checked and strike.counts(faces[-1]) + (stamina or 0) >= cr + account.damage:
        return state
    return state.changed(given_out=tuple(sorted({*state.given_out, part})))


def _affliction(table: CharacterInPlay, effects: Aftermath, part: str) -> SavedCondition:
    book = table.book
    region = book.body_parts[part].region
    hurts = book.play.hurts[region]
    kind = hurts.severe if effects.effect == book.fighting.injuries[region].severe else hurts.failed
    return SavedCondition(
        id=kind, rounds=effects.rounds or None, part=part if kind == book.play.crippled else ""
    )

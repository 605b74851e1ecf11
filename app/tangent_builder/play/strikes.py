"""Making an attack. Its dice have the names that `account.resolve` gives them."""

from dataclasses import dataclass, field, replace

from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.resolution.account import resolve
from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.scenario import Scenario, Situation, Target
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.stat import SituationalModifier
from tangent_builder.text import counted

from .body import refuse_unless_able
from .character_in_play import CharacterInPlay
from .essence import cast
from .karma import paid
from .outcome import Outcome, Refusal, done, worded


@dataclass(frozen=True)
class Shot:
    attack: Attack
    """One of `table.attacks`."""
    target: Target = field(default_factory=Target)
    situation: Situation = field(default_factory=Situation)
    situational: tuple[SituationalModifier, ...] = ()
    """Those of the attack's situational effects that hold."""
    modifier: int = 0
    i_got_this: bool = False
    i_got_this_damage: bool = False
    so_mote_it_be: bool = False
    plot: bool = False
    cr: int | None = None
    """Sets a power's Essence. That of combat if not given."""


def scenario_of(shot: Shot) -> Scenario:
    """For `exact.odds`, which gives the chance before the roll. Raises ScenarioError."""
    way = shot.attack
    if not way.unsized_dice:  # It still strikes, though its damage is not known here.
        way = replace(way, unsized_dice=Dice())
    extra = [modifier for modifier in way.situational if not modifier.when or modifier in shot.situational]
    extra.append(SituationalModifier("modifier", "strike", shot.modifier, None, ""))
    for target, on in (("strike", shot.i_got_this), ("damage", shot.i_got_this_damage)):
        extra += [SituationalModifier("I Got This", target, 0, "advantage", "")] if on else []
    return scenario_for(way, shot.target, shot.situation, extra)


def attack(table: CharacterInPlay, shot: Shot, rolls: Rolls) -> Outcome:
    """Uses ammunition or Essence, hit or miss. Also raises ScenarioError or RollError."""
    refuse_unless_able(table)
    way, lines, burst = shot.attack, [], shot.situation.burst
    if shot.so_mote_it_be and not way.power:
        raise Refusal("So Mote it Be goes with a power, not a weapon.")
    if burst > 1 and not way.weapon.autofire and way.source != "skill":
        raise Refusal(f"{way.name} cannot fire a burst.")
    declared = ["I Got This"] * (shot.i_got_this + shot.i_got_this_damage)
    for use in declared + ["So Mote it Be"] * shot.so_mote_it_be:
        state, line = paid(table, use, plot=shot.plot)
        table = table.at(state)
        lines.append(line)
    account, state = resolve(table.book, scenario_of(shot), rolls), table.state
    lines += worded([*account.lines, *aftermath(account, rolls).lines])
    if way.power:
        state, cost = cast(table, way.power, shot.cr)
        lines += cost
    elif magazine := table.magazine(way):
        if burst > magazine.now:
            raise Refusal(
                f"{magazine.name} has {counted(magazine.now, 'round')} left, not {burst}. Reload it."
            )
        state = state.changed(fired={**state.fired, magazine.key: magazine.full - magazine.now + burst})
        lines.append(f"Ammunition: {magazine.now} → {magazine.now - burst}")
    hit = f"hit for {account.damage}" + ("" if way.unsized_dice else ", before any dice of its own")
    outcome = done(state, f"{way.name}: {hit if account.hit else 'miss'}", lines)
    return outcome._replace(total=account.damage, succeeded=account.hit)


def reload(table: CharacterInPlay, weapon: str) -> Outcome:
    """`weapon` is a key of `table.ammunition`."""
    if not (magazine := table.ammunition.get(weapon)):
        raise Refusal(f"{weapon} takes no ammunition, or is not equipped.")
    if magazine.now == magazine.full:
        raise Refusal(f"{weapon} is already full.")
    fired = {name: rounds for name, rounds in table.state.fired.items() if name != weapon}
    return done(table.state.changed(fired=fired), f"{weapon} reloaded: {magazine.now} → {magazine.full}")

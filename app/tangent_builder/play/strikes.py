"""Making an attack. Its dice have the names that `resolve` gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.resolution.account import Account
from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.attack import resolve, resolve_own_side
from tangent_builder.combat.resolution.scenario import Scenario, Situation, Target
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.item_text import rider_text, save_text
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.off_hand import can_pair
from tangent_builder.rules.stats.powers.power import casting_cr, essence_cost
from tangent_builder.text import counted, joined

from .body import refuse_unless_able
from .character_in_play import CharacterInPlay
from .essence import drawn, strained
from .karma import paid
from .outcome import Outcome, Refusal, done, worded
from .stances import begun
from .state import PlayState, SavedStance
from .uses import spent


@dataclass(frozen=True)
class Shot:
    attack: Attack
    """One of `character.attacks`, or of those of `character.switched`."""
    target: Target | None = field(default_factory=Target)
    """None if its numbers are not known. Only the attacker's own dice are then rolled."""
    situation: Situation = field(default_factory=Situation)
    action: int | None = None
    """Which of the round's actions it is, in place of the situation's. None is the next one."""
    modifier: int = 0
    i_got_this: bool = False
    i_got_this_damage: bool = False
    so_mote_it_be: bool = False
    """It is paid for here. `attack` has it in its numbers already, from the switch `BOOST`."""
    plot: bool = False
    cr: int | None = None
    """That of the surroundings, for a power. Those of a fight if not given."""
    options: Mapping[str, SavedStance] = field(default_factory=dict)
    """The attack options that are declared with it. `attack` has them in its numbers already."""


class MadeAttack(NamedTuple):
    state: PlayState
    """The attacker's."""
    account: Account
    declared: list[str]
    costs: list[str]


def action_of(character: CharacterInPlay, shot: Shot) -> int:
    """An extra attack is none of the round's actions, and is made at the bonus of the first."""
    return shot.action or (1 if shot.situation.opening else made_with(character.state, shot.attack) + 1)


def made_with(state: PlayState, way: Attack) -> int:
    """This round's attacks so far, with the hand that makes this one."""
    return state.acted_off_hand if way.off_hand else state.acted


def having_acted(state: PlayState, way: Attack, situation: Situation) -> PlayState:
    if situation.opening:
        return state
    return state.changed(
        attacked_with=tuple(dict.fromkeys((*state.attacked_with, way.key))),
        **{"acted_off_hand" if way.off_hand else "acted": situation.action},
    )


def scenario_of(character: CharacterInPlay, shot: Shot) -> Scenario:
    """For `exact.odds`, which gives the chance before the roll. Raises ScenarioError."""
    way = shot.attack
    if not way.unsized_dice:  # It still strikes, though its damage is not known here.
        way = way._replace(unsized_dice=Dice())
    if way.power:
        way = way._replace(casting_cr=casting_cr(character.book, way.power, shot.cr))
    situation = shot.situation.model_copy(update={"action": action_of(character, shot)})
    return scenario_for(
        way,
        shot.target or Target(),
        situation,
        modifier=shot.modifier,
        lucky=(shot.i_got_this, shot.i_got_this_damage),
    )


def essence_of(character: CharacterInPlay, shot: Shot) -> int:
    power = shot.attack.power
    return essence_cost(character.book, power, shot.cr) if power else shot.attack.essence


def attack(character: CharacterInPlay, shot: Shot, rolls: Rolls) -> Outcome:
    """Uses an action, and ammunition or Essence, hit or miss. Also raises ScenarioError or RollError."""
    made = make_attack(character, shot, rolls)
    way, account = shot.attack, made.account
    effects = (
        worded(aftermath(account, rolls).lines)
        if shot.target
        else _left_to_the_target(character, way, account)
    )
    lines, lead = [*made.declared, *worded(account.lines), *effects, *made.costs], lead_of(way, account)
    if shot.target or account.miscast_by:
        outcome = done(made.state, f"{way.name}: {result_of(way, account)}", lines)
        return outcome.rolled(account.damage, account.hit, lead)
    quality = "" if account.quality == "ordinary" else f": {account.quality}"
    return done(made.state, way.name + quality, lines).rolled(account.blow, None, lead)


def make_attack(character: CharacterInPlay, shot: Shot, rolls: Rolls) -> MadeAttack:
    """The attacker's part of `attack`, with nothing done to the target and nothing logged."""
    refuse_unless_able(character)
    way, lines, action = shot.attack, [], action_of(character, shot)
    if shot.so_mote_it_be and not way.power:
        raise Refusal("So Mote it Be goes with a power, not a weapon.")
    if shot.situation.burst > 1 and not way.weapon.autofire and way.source != "skill":
        raise Refusal(f"{way.name} cannot fire a burst.")
    if way.weapon.short_bursts_only and shot.situation.burst > (
        most := character.book.fighting.autofire.short_burst
    ):
        raise Refusal(f"{way.name} fires bursts of {most} at most.")
    declared = ["I Got This"] * (shot.i_got_this + shot.i_got_this_damage)
    for use in declared + ["So Mote it Be"] * shot.so_mote_it_be:
        state, line = paid(character, use, plot=shot.plot)
        character = character.at(state)
        lines.append(line)
    for key, setting in shot.options.items():
        if key not in character.state.switches:
            state, started = begun(character, key, setting, rolls, plot=shot.plot)
            character, lines = character.at(state), lines + started
    state, costs = _fired(character, way, shot.situation.burst)
    state, essence = drawn(character.at(state), essence_of(character, shot))
    if not (shot.action or shot.situation.opening):
        _refuse_after_earlier_attacks(character, way)
    if way.actions and action > len(way.actions):
        raise Refusal(
            f"{way.name} gives {counted(len(way.actions), 'action')} a round, and you have made "
            f"{action - 1}. Go to the next round, or choose which action this is."
        )
    scenario = scenario_of(character, shot)
    account = (resolve if shot.target else resolve_own_side)(character.book, scenario, rolls)
    costs += essence
    if way.power and not way.power.special:
        state, strain = strained(character.at(state), account.miscast_by)
        costs += strain
    return MadeAttack(having_acted(state, way, scenario.attack), account, lines, costs)


def result_of(way: Attack, account: Account) -> str:
    """Such as "hit for 12" or "miss"."""
    if not account.hit:
        return "miscast" if account.miscast_by else "resisted" if account.saved else "miss"
    return f"hit for {account.damage}" + ("" if way.unsized_dice else ", before any dice of its own")


def lead_of(way: Attack, account: Account) -> str:
    """Such as "Strike 30 · Damage 28". The damage is the blow as it was rolled."""
    totals, save = account.totals(), account.strike and account.strike.save
    parts = (
        f"{save.name} CR {save.cr}" if save and not account.miscast_by else "",
        f"Strike {totals['strike']}" if "strike" in totals else "",
        f"Damage {account.blow}" if "blow" in totals and way.unsized_dice else "",
    )
    return " · ".join(filter(None, parts))


def _left_to_the_target(character: CharacterInPlay, way: Attack, account: Account) -> list[str]:
    if account.miscast_by:
        return []
    kind = joined(way.weapon.type, way.weapon.penetration and f"penetration {way.weapon.penetration}")
    found = {
        "Type": kind if way.unsized_dice else "",
        "Save": way.save and save_text(character.book.checks[way.save.check].name, way.save),
        "Brings": joined(*map(rider_text, way.weapon.riders)),
    }
    return [f"{label}: {text}" for label, text in found.items() if text]


def reload(character: CharacterInPlay, key: str) -> Outcome:
    """`key` is one of `character.ammunition`."""
    if not (magazine := character.ammunition.get(key)):
        raise Refusal("That weapon takes no ammunition, or is not equipped.")
    if magazine.now == magazine.full:
        raise Refusal(f"{magazine.name} is already full.")
    fired = {each: rounds for each, rounds in character.state.fired.items() if each != key}
    return done(
        character.state.changed(fired=fired), f"{magazine.name} reloaded: {magazine.now} → {magazine.full}"
    )


def _refuse_after_earlier_attacks(character: CharacterInPlay, way: Attack) -> None:
    state = character.state
    if way.sole_option and state.has_attacked:
        raise Refusal(
            f"{way.sole_option} is the round's only attack, and you have already attacked. "
            "Go to the next round."
        )
    for earlier in filter(None, map(character.attack, state.attacked_with)):
        if earlier.off_hand != way.off_hand:
            main, other = (earlier, way) if way.off_hand else (way, earlier)
            if (main.hand or main.weapon.two_handed) and not can_pair(character.profile, main, other):
                held = "takes both hands" if main.weapon.two_handed else "cannot be in both hands"
                raise Refusal(f"{main.name} {held} in one round. Go to the next round.")
        elif earlier.key != way.key and _takes_the_round(earlier):
            raise Refusal(f"{earlier.name} took the full round. Go to the next round.")


def _takes_the_round(way: Attack) -> bool:
    """As an untrained attack does."""
    if way.power and way.power.invocation and way.power.invocation.takes == "full-round":
        return True
    return way.rank <= 0


def _fired(character: CharacterInPlay, way: Attack, rounds: int) -> tuple[PlayState, list[str]]:
    """Ruling A18: a grenade is used up, whether it is thrown or launched."""
    state, lines = character.state, []
    if way.supply in character.uses:
        state, line = spent(character, way.supply, rounds)
        lines.append(line)
    if way.magazine and (magazine := character.ammunition.get(way.magazine.key)):
        if rounds > magazine.now:
            raise Refusal(
                f"{magazine.name} has {counted(magazine.now, 'round')} left, not {rounds}. Reload it."
            )
        state = state.changed(fired={**state.fired, magazine.key: magazine.full - magazine.now + rounds})
        lines.append(f"Ammunition: {magazine.now} → {magazine.now - rounds}")
    return state, lines

"""Attacks in an encounter: one fighter's or a squad's, on one target or on an area, in one step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tangent_builder.combat.odds.rounds import FIRST_ACTION_ONLY
from tangent_builder.combat.resolution.account import Account, AccountLine
from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.scenario import Situation
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.harm import attacked, take_blow
from tangent_builder.play.outcome import Refusal, worded
from tangent_builder.play.strikes import Shot, lead_of, make_attack, result_of, scenario_of
from tangent_builder.text import counted

from .fight import Combatant, Fight

_ATTACKERS_DICE = ("casting", "strike", "weapon", "speed")


@dataclass(frozen=True)
class Volley:
    attackers: Sequence[str]
    targets: Sequence[str]
    """The attackers are dealt out among them. One whose target falls turns to the next that stands."""
    shot: Callable[[CharacterInPlay], Shot]
    """What an attacker does, as it then stands. The target's numbers are put in here."""
    every_action: bool = False
    """Each uses all the actions that it has left, and not only the next."""
    area: bool = False
    """Each attack is rolled and paid for once, and falls on all the targets, who each defend or save."""
    resisted: bool = False
    """The targets try to reduce a concussion (P3)."""


class Landing(NamedTuple):
    """One attack on one target."""

    attacker: Combatant
    target: Combatant
    """As it stood before."""
    shot: Shot
    account: Account
    effects: tuple[AccountLine, ...]


class VolleyResult(NamedTuple):
    fight: Fight
    """With the volley as the last entry of its log."""
    landings: list[Landing]


def attack_with(key: str, situation: Situation | None = None) -> Callable[[CharacterInPlay], Shot]:
    """A plain `Volley.shot`."""

    def shot(attacker: CharacterInPlay) -> Shot:
        if not (attack := attacker.attack(key)):
            raise Refusal(f"{attacker.evaluation.character.title} has no such attack.")
        return Shot(attack, situation=situation or Situation())

    return shot


def fire(fight: Fight, volley: Volley, rolls: Rolls) -> VolleyResult:
    """Changes nothing by itself, so with seeded dice it is its own preview.

    Where there are several, dice are named such as "Pirate 2: action 1: strike". An attacker who refuses is
    noted. Raises Refusal if all do, and ScenarioError or RollError.
    """
    if not (volley.attackers and volley.targets):
        raise Refusal("Pick an attacker and a target.")
    run = _Run(fight, volley)
    for place, key in enumerate(volley.attackers):
        name = fight.combatants[key].name
        try:
            run.turn(key, place, rolls.of(name) if volley.attackers[1:] else rolls)
        except Refusal as refusal:
            if not (run.landings or volley.attackers[place + 1 :]):
                raise
            run.lines.append(f"{name}: {refusal}")
    return VolleyResult(run.logged(), run.landings)


class _Run:
    def __init__(self, fight: Fight, volley: Volley) -> None:
        self.before = self.fight = fight
        self.volley = volley
        self.landings: list[Landing] = []
        self.lines: list[str] = []
        self._alone = not (
            volley.attackers[1:] or volley.every_action or (volley.area and volley.targets[1:])
        )

    def turn(self, key: str, place: int, rolls: Rolls) -> None:
        made = 0
        while targets := self._targets(place):
            attacker, made = self.fight.combatants[key], made + 1
            shot = self.volley.shot(attacker.now)
            if made > 1:
                if shot.action or shot.situation.opening or not attacker.actions_left(shot.attack):
                    return
                shot = replace(shot, situation=shot.situation.model_copy(update=FIRST_ACTION_ONLY))
            self._attack(
                attacker, shot, targets, rolls.of(f"attack {made}") if self.volley.every_action else rolls
            )
            if not self.volley.every_action:
                return

    def logged(self) -> Fight:
        first, names = self.landings[0], self.before.combatants
        way, hits = first.shot.attack, [each.account for each in self.landings if each.account.hit]
        fell = [each.name for key, each in self.fight.combatants.items() if each.down and not names[key].down]
        who = _called([each.attacker for each in self.landings], "attacker")
        whom = _called([each.target for each in self.landings], "target")
        if self._alone:
            result, lead = result_of(way, first.account), lead_of(way, first.account)
        else:
            result = f"{len(hits)} of {len(self.landings)} hit"
            lead = f"Damage {sum(each.damage for each in hits)}"
        lead = " · ".join(filter(None, (lead, f"Down: {', '.join(fell)}" if fell else "")))
        title = f"{who} → {whom}, {way.name}: {result}"
        return self.fight.logged(title, self.lines, lead=lead, succeeded=bool(hits))

    def _targets(self, place: int) -> list[str]:
        """One who was down already may be attacked on purpose, as long as it lives."""
        keys, before, now = list(self.volley.targets), self.before.combatants, self.fight.combatants
        left = [key for key in keys if now[key].now.alive and now[key].down == before[key].down]
        if not (left or self.landings):
            raise Refusal(f"{now[keys[0]].name} is {now[keys[0]].now.life.lower()} already.")
        if self.volley.area:
            return left
        start = place % len(keys)
        return [key for key in (*keys[start:], *keys[:start]) if key in left][:1]

    def _attack(self, attacker: Combatant, shot: Shot, targets: list[str], rolls: Rolls) -> None:
        for place, key in enumerate(targets):
            target = self.fight.combatants[key]
            aimed = replace(shot, target=target.now.target)
            dice = rolls.of(target.name, _ATTACKERS_DICE) if targets[1:] else rolls
            if place:
                account = resolve(self.fight.book, scenario_of(attacker.now, aimed), dice)
            else:
                made = make_attack(attacker.now, aimed, dice)
                self.fight, account = self.fight.with_states({attacker.key: made.state}), made.account
                self.lines += made.declared
            self._land(attacker, self.fight.combatants[key], aimed, account, dice)
        self.lines += made.costs if self._alone else [f"{attacker.name}: {line}" for line in made.costs]
        accounts = [each.account for each in self.landings[-len(targets) :]]
        if not self._alone and (wild := next((each for each in accounts if each.wild is not None), None)):
            self.lines += [f"{attacker.name}: {line}" for line in worded(wild.lines[-1:])]
        if shot.situation.ram and (rush := max(each.rush for each in accounts)) > 0:
            self._crash(self.fight.combatants[attacker.key], rush, rolls)

    def _crash(self, rammer: Combatant, damage: int, rolls: Rolls) -> None:
        """One who rams takes the speed dice and the impact too."""
        if rammer.now.alive:
            outcome = take_blow(rammer.now, Blow(damage, "concussive", source="crash"), rolls.of("ram"))
            self.fight = self.fight.with_states({rammer.key: outcome.state})
            self.lines += [f"{rammer.name}: {line}" for line in (outcome.title, *outcome.lines)]

    def _land(
        self, attacker: Combatant, target: Combatant, shot: Shot, account: Account, dice: Rolls
    ) -> None:
        effects = aftermath(account, dice, target.now.wounds, resisted=self.volley.resisted)
        outcome = attacked(target.now, account, effects, dice)
        self.fight = self.fight.with_states({target.key: outcome.state})
        before, after = target.now.out_of_order, self.fight.combatants[target.key].now.out_of_order
        stopped = (AccountLine("Out of order", name) for key, name in after.items() if key not in before)
        self.landings.append(Landing(attacker, target, shot, account, (*effects.lines, *stopped)))
        if self._alone:
            self.lines += outcome.lines
        else:
            told = (
                f"{attacker.name} → {target.name}: {result_of(shot.attack, account)}",
                lead_of(shot.attack, account),
            )
            self.lines += [
                " · ".join(filter(None, told)),
                *(f"{target.name}: {line}" for line in worded(effects.lines)),
            ]


def _called(fighters: list[Combatant], noun: str) -> str:
    names = list(dict.fromkeys(each.name for each in fighters))
    return counted(len(names), noun) if names[1:] else names[0]

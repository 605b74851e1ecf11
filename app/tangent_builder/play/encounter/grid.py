"""Who can hurt whom: each fighter's best attack on each foe, with its exact odds."""

from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from tangent_builder.combat.fighter.fighter import off_hand_for, side
from tangent_builder.combat.odds.battle import AttackSeries
from tangent_builder.combat.odds.endings import Side
from tangent_builder.combat.odds.exact import Odds, odds
from tangent_builder.combat.odds.rounds import mean_of_round
from tangent_builder.combat.resolution.scenario import Scenario, ScenarioError, Situation
from tangent_builder.combat.resolution.wounds import Limb
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.state import PlayState
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.attacks.attack import Attack

from .fight import Combatant, Fight, Same
from .model import MOST_FIGHTERS, Entrant

MOST_PAIRINGS = 5_000


class Threat:
    """One attack of one fighter on another, who has its full field and has made no defense yet."""

    def __init__(
        self, attacker: CharacterInPlay, attack: Attack, target: CharacterInPlay, *, bursts: bool
    ) -> None:
        """Raises ScenarioError."""
        self.attack, self._book = attack, attacker.book
        one, other = attacker.fighter, target.fighter
        burst = self._book.fighting.autofire.short_burst if bursts and attack.weapon.autofire else 1
        off_hand = off_hand_for(self._book, one, attack, other.target)
        self.side: Side = side(one, attack, other, Situation(burst=burst), off_hand)
        _, actions, _, _, second, more, every = self.side
        self.per_round = mean_of_round(self._book, self.side.attack, actions, second, more) / every
        """The mean damage of all its actions."""

    @cached_property
    def first(self) -> Odds:
        return odds(self._book, self.side.attack)

    @cached_property
    def worn_down(self) -> Odds:
        """Of the first action, once the target has no defense or field left."""
        return odds(self._book, _defenseless(self.side.attack))

    @property
    def in_a_crowd(self) -> float:
        """Roughly, the damage of a round if others wear the target down half the time. For comparing."""
        return (self.per_round + self.worn_down.mean * self.side.actions / self.side.every) / 2

    @cached_property
    def series(self) -> AttackSeries:
        return AttackSeries(self._book, self.side)


class GridRow(NamedTuple):
    attacker: Entrant
    threats: list[tuple[Entrant, Threat | None]]
    """For each foe. None where it has no attack."""


def grid(fight: Fight) -> list[GridRow]:
    """Side by side. One member stands for a squad, and those who are out are left out."""
    standing = (
        next((m for m in fight.members(each) if not m.out), None) for _, each in fight.encounter.entrants()
    )
    leaders = [(each, steady(each.now)) for each in standing if each]
    refuse_too_varied(leaders)
    return [
        GridRow(
            one.entrant,
            [
                (foe.entrant, best_threat(fight, one, now, theirs))
                for foe, theirs in leaders
                if foe.side != one.side
            ],
        )
        for one, now in leaders
    ]


def refuse_too_varied(fighters: list[tuple[Combatant, CharacterInPlay]]) -> None:
    """Raises ScenarioError."""
    kinds = {(each.side, now) for each, now in fighters}
    if (pairings := sum(one != other for one, _ in kinds for other, _ in kinds)) > MOST_PAIRINGS:
        raise ScenarioError(
            f"{len(kinds)} different fighters make {pairings:,} pairings of attacker and target, and the "
            f"limit is {MOST_PAIRINGS:,}. Make squads of those that are alike."
        )


def best_threat(
    fight: Fight, who: Combatant, attacker: CharacterInPlay, target: CharacterInPlay
) -> Threat | None:
    """`attacker` and `target` are as `steady` gives them."""
    tactics = fight.encounter.sides[who.side]
    foes = sum(each.side != who.side and not each.out for each in fight.combatants.values())
    return _best(attacker, target, who.entrant.attack, tactics.bursts, min(tactics.caught, foes))


def steady(fighter: CharacterInPlay) -> CharacterInPlay:
    """Without what passes or is only counted, so that the members of a squad are worked out once."""
    state, hurt = fighter.state, [part.id for part in fighter.parts.values() if part.state is not Limb.SOUND]
    kept = PlayState(
        parts={part: damage for part, damage in state.parts.items() if part in hurt},
        conditions=tuple(each for each in state.conditions if not each.rounds),
        **state.model_dump(
            include={"given_out", "ruined", "synthetic", "switches", "stances", "out_of_order"}
        ),
    )
    return _alike(Same(fighter.evaluation), kept.model_dump_json(exclude_defaults=True))


@lru_cache(maxsize=MOST_FIGHTERS)
def _alike(evaluation: Same[Evaluation], state: str) -> CharacterInPlay:
    return CharacterInPlay(evaluation.held, PlayState.model_validate_json(state))


@lru_cache(maxsize=MOST_PAIRINGS)
def threat_of(attacker: CharacterInPlay, key: str, target: CharacterInPlay, bursts: bool) -> Threat | None:
    """None for an attack that is too large to work out."""
    attack = attacker.fighter.attack(key)
    with suppress(ScenarioError):
        return Threat(attacker, attack, target, bursts=bursts) if attack else None
    return None


def choices(attacker: CharacterInPlay, key: str) -> list[Attack]:
    """The attack with this key, or else those that last. Kicks are a last resort, and grenades next to it."""
    ways = [each for each in attacker.fighter.attacks if not each.off_hand] if attacker.can_act else []
    lasting = [each for each in ways if not each.supply and (each.rank > 0 or each.source != "skill")]
    if all(each.source == "natural" and each.rank <= 0 for each in lasting):
        lasting += [each for each in ways if each.supply]
    return [each for each in ways if each.key == key] or lasting or ways


@lru_cache(maxsize=MOST_PAIRINGS)
def _best(
    attacker: CharacterInPlay, target: CharacterInPlay, key: str, bursts: bool, caught: int
) -> Threat | None:
    """That which fells the target soonest."""
    tried = choices(attacker, key)

    def worth(threat: Threat) -> tuple[float, float]:
        share = (caught if threat.attack.covers_area else 1) / max(threat.side.to_fell, 1)
        return round(threat.per_round * share, 2), threat.in_a_crowd * share

    threats = [found for each in tried if (found := threat_of(attacker, each.key, target, bursts))]
    if tried and not threats:
        Threat(attacker, tried[0], target, bursts=bursts)  # It raises the reason.
    return max(threats, key=worth, default=None)


def _defenseless(scenario: Scenario) -> Scenario:
    return scenario.model_copy(
        update={"target": scenario.target.model_copy(update={"defenses": 0, "field": None})}
    )

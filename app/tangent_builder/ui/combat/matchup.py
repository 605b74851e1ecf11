"""All that the player has set, as each tab is given it."""

from dataclasses import dataclass

from tangent_builder.combat.fighter.fighter import Fighter, scenario_for
from tangent_builder.combat.resolution.scenario import Scenario, Situation
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.stat import SituationalModifier


@dataclass(frozen=True)
class Matchup:
    attacker: Fighter
    attack: Attack
    defender: Fighter
    """With its state and any changed numbers."""
    situation: Situation
    extra: tuple[SituationalModifier, ...]

    @property
    def scenario(self) -> Scenario:
        return scenario_for(self.attack, self.defender.target, self.situation, self.extra)


def attack_names(fighter: Fighter) -> list[tuple[Attack, str]]:
    return [(attack, f"{attack.name} · {attack.damage_text}") for attack in fighter.attacks]

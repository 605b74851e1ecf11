"""All that the player has set, as each tab is given it."""

from dataclasses import dataclass

from tangent_builder.combat.fighter.fighter import Fighter, scenario_for
from tangent_builder.combat.resolution.scenario import Scenario, Situation
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rules.stats.attacks.attack import Attack


@dataclass(frozen=True)
class Matchup:
    attacking: CharacterInPlay
    attack: Attack
    defending: CharacterInPlay
    """With any changed numbers."""
    situation: Situation

    @property
    def attacker(self) -> Fighter:
        return self.attacking.fighter

    @property
    def defender(self) -> Fighter:
        return self.defending.fighter

    @property
    def scenario(self) -> Scenario:
        return scenario_for(self.attack, self.defending.target, self.situation)


def attack_names(fighter: Fighter) -> list[tuple[str, str]]:
    return [(attack.key, f"{attack.name} · {attack.damage_text}") for attack in fighter.attacks]


def why_unarmed(fighter: CharacterInPlay) -> str:
    name = fighter.evaluation.character.title
    if not fighter.is_vehicle:
        return f"{name} has no attack that does damage."
    lacks = "gunner" if any(each.dice for each in fighter.attacks) else "working weapon"
    return f"{name} has no {lacks}. Swap, to see how it fares as the target."

"""All that the player has set, as each tab is given it."""

from dataclasses import dataclass

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.combat.fighter.fighter import Fighter, scenario_for
from tangent_builder.combat.resolution.scenario import Scenario, Situation
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.text import shortened

_LONGEST_NAME = 22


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
    def names(self) -> tuple[str, str]:
        """Of the attacker and the target: short enough for a sentence, and never the same."""
        one, other = (shortened(each.name, _LONGEST_NAME) for each in (self.attacker, self.defender))
        return ("The attacker", "The target") if one == other else (one, other)

    @property
    def scenario(self) -> Scenario:
        return scenario_for(self.attack, self.defending.target, self.situation)


def attack_names(fighter: Fighter) -> list[tuple[str, str]]:
    return [(attack.key, f"{attack.name} · {attack.damage_text}") for attack in fighter.attacks]


def whose_rules(campaign: Campaign, attacking: CharacterInPlay, defending: CharacterInPlay) -> str:
    """Empty unless the two are in different campaigns. `campaign` is that of the fight."""
    other = defending.evaluation.campaign
    if other.id == campaign.id or not (other.name or campaign.name):
        return ""
    ours, theirs = (shortened(each.name.strip(), 40) or "the core game" for each in (campaign, other))
    attacker, target = (shortened(each.fighter.name, _LONGEST_NAME) for each in (attacking, defending))
    return f"The rules of {ours} apply, since {attacker} attacks. {target} keeps its numbers from {theirs}."


def why_unarmed(fighter: CharacterInPlay) -> str:
    name = fighter.evaluation.character.title
    if not fighter.is_vehicle:
        return f"{name} has no attack that does damage."
    lacks = "gunner" if any(each.dice for each in fighter.attacks) else "working weapon"
    return f"{name} has no {lacks}. Swap, to see how it fares as the target."


def protection_of(fighter: CharacterInPlay) -> str:
    """What a blow to the body meets."""
    target = fighter.target
    # Armor that is typed in takes the place of the layers.
    armor = fighter.stat("armor.torso").number if target.layers else target.armor
    parts = (
        "No defense" if target.defense is None else f"Defense {target.defense}",
        f"Field DR {target.field.dr}" if target.field else "",
        f"Torso DR {armor}",
        f"Toughness {target.toughness}",
    )
    return " · ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts if part)

"""Potential Force Blocked (PFb): protection that wears away as it stops blows."""

from collections import defaultdict
from collections.abc import Sequence

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.damage_systems.amounts import checked, damage_chances
from tangent_builder.damage_systems.interface import Blow, Chances, DamageSystem, Mapped, Step, Table
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.distribution import Distribution

from .hit import CAUSES, Hit
from .numbers import NUMBERS
from .scenario import Rated, Scenario
from .steps import STEPS


def _rating(thing: Rated) -> str:
    return f"PFb {thing.left} of {thing.pfb}"


def _weapon(label: str, weapon: Rated, penetration: int) -> AccountLine:
    left = max(penetration - weapon.penetration_lost, 0)
    return AccountLine(label, "Broken" if weapon.broken else f"{_rating(weapon)}, penetration {left}")


class ForceBlocked:
    id = "force-blocked"
    name = "Force Blocked"
    summary = "Armor, weapons and the body each block so much force (PFb), and wear down as they do."
    unit = "damage"
    scenario = Scenario

    def odds(self, scenario: Scenario) -> Chances:
        taken: list[tuple[Distribution, float]] = []
        events: dict[str, float] = defaultdict(float)
        for damage, chance in damage_chances(Dice.parse(scenario.attack.damage)):
            hit = Hit(scenario, damage)
            taken.append((Distribution.certain(hit.damage), chance))
            for event in hit.events:
                events[event] += chance
        return Chances(1.0, Distribution.mixed(taken), dict(events))

    def steps(self) -> Sequence[Step[Scenario]]:
        return STEPS

    def state(self, scenario: Scenario) -> Sequence[AccountLine]:
        attack, target = scenario.attack, scenario.target
        lines = [
            AccountLine("Damage taken", str(target.damage_taken)),
            AccountLine("Natural PFb", f"{target.natural_pfb}{'' if target.active else ', not active'}"),
            AccountLine("Ki", str(target.ki)),
        ]
        layers = {"Magic": target.magic, "Armor": target.armor}
        lines += [AccountLine(label, _rating(layer)) for label, layer in layers.items() if layer.pfb]
        if target.weapon.pfb:
            lines.append(_weapon("Weapon", target.weapon, target.weapon.penetration))
        if attack.weapon.pfb:
            lines.append(_weapon("Attacker's weapon", attack.weapon, attack.penetration))
        return lines

    def from_blow(self, blow: Blow) -> tuple[Scenario, Sequence[Mapped]]:
        attack = {"damage": blow.dice, "penetration": blow.penetration, "melee": blow.melee}
        target = {"natural_pfb": max(blow.toughness, 0), "armor": {"pfb": blow.armor}}
        return checked(Scenario, attack, target), (
            Mapped(("attack", "damage"), "The blow's dice"),
            Mapped(("attack", "penetration"), "The blow's penetration"),
            Mapped(("target", "armor", "pfb"), "The armor's DR"),
            Mapped(("target", "armor", "soak"), "Tangent has no Soak, so the armor does not wear"),
            Mapped(("target", "natural_pfb"), "Toughness, if it is above 0"),
        )

    def tables(self) -> Sequence[Table]:
        weak = f"{', '.join(NUMBERS.weak_points)}, or an exposed injury of {NUMBERS.exposed_red} Red or more"
        procedure = (
            ("Penetration", "Cancels PFb, artificial first. In melee, add natural penetration."),
            ("Artificial PFb", "What is left stops as much damage. If it stops all, the attack fails."),
            ("Soak", "Lose 1 PFb per full Soak of damage stopped, and 1 per full Soak of penetration."),
            ("Natural PFb", f"Stops as much again while active. Halved at {weak}."),
            ("Successful attack", f"Natural PFb drops by {NUMBERS.natural_drop}, whatever the damage."),
            ("Red damage", f"Deactivates natural PFb. Reactivate it for {NUMBERS.reactivation_ki} Ki."),
            ("Parry", "The weapon acts as armor, but no damage passes. If far overcome, it may break."),
        )
        backlash = (
            *((words.capitalize(), f"{NUMBERS.backlash[cause]} PFb") for cause, words in CAUSES.items()),
            ("Parrying", "PFb by its Soak"),
            ("After combat", "{} to {} PFb, as the GM sees fit".format(*NUMBERS.combat_wear)),
            (f"Each {NUMBERS.pfb_per_penetration} PFb lost", "1 penetration"),
            ("At 0 PFb", "It is broken"),
        )
        return (
            Table("Taking a hit", ("Step", "Rule"), procedure),
            Table("Backlash on a melee weapon", ("When", "Loss"), backlash),
        )


SYSTEM: DamageSystem[Scenario] = ForceBlocked()

"""Zones and Stress: typed damage with saves, called shots, Subdual, and Stress that builds up."""

from collections.abc import Sequence
from functools import partial

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.damage_systems.amounts import checked
from tangent_builder.damage_systems.interface import Blow, Chances, DamageSystem, Mapped, Step, Table

from .charts import CHARTS, EFFECTS, named
from .harm import UNCONSCIOUS, both_limbs
from .hit import hit, in_rounds
from .odds import chances
from .recovery import extinguish, next_round, rest
from .reference import tables
from .scenario import Scenario


class ZonesAndStress:
    id = "zones-and-stress"
    name = "Zones and Stress"
    summary = (
        "DR comes off each hit, its type and the zone struck call for saves, and Stress builds up apart."
    )
    unit = "damage"
    scenario = Scenario

    def odds(self, scenario: Scenario) -> Chances:
        return chances(scenario)

    def steps(self) -> Sequence[Step[Scenario]]:
        return (
            Step("Hit", hit),
            Step("Next round", next_round),
            Step("Extinguish", extinguish),
            Step("Short rest", partial(rest, "short")),
            Step("Long rest", partial(rest, "long")),
        )

    def state(self, scenario: Scenario) -> Sequence[AccountLine]:
        target = scenario.target
        threshold = (target.stress // target.wisdom + 1) * target.wisdom
        lines = [
            AccountLine("HP lost", str(target.hp_lost)),
            AccountLine("Stress", f"{target.stress}, next save at {threshold}"),
        ]
        lasting = [named(condition) for condition in dict.fromkeys(target.conditions)]
        if target.shaken:
            lasting.append(CHARTS.stress[target.shaken - 1].condition)
        if lasting:
            lines.append(AccountLine("Conditions", ", ".join(lasting)))
        if target.unconscious_dc:
            lines.append(AccountLine(UNCONSCIOUS, f"Retests at DC {target.unconscious_dc}"))
        for name, count in target.rounds.items():
            if count:
                effect = f"{EFFECTS[name]}: " if name in EFFECTS else ""
                lines.append(AccountLine(named(name), f"{effect}{in_rounds(count)} left"))
        return lines + [AccountLine(name, text) for name, text in both_limbs(target.rounds).items()]

    def from_blow(self, blow: Blow) -> tuple[Scenario, Sequence[Mapped]]:
        attack = {"damage": blow.dice, "type": CHARTS.from_tangent[blow.type]}
        target = {"dr": blow.armor, "con_modifier": blow.toughness}
        return checked(Scenario, attack, target), (
            Mapped(("attack", "damage"), "The blow's dice"),
            Mapped(("attack", "type"), f"The nearest type to {blow.type}"),
            Mapped(("attack", "zone"), "Assumed: no zone was called"),
            Mapped(("target", "dr"), "The armor's DR. This system has no penetration"),
            Mapped(("target", "con_modifier"), "Toughness. It helps saves, and stops no damage"),
            Mapped(("target", "wisdom"), "Assumed. It matters only to Stress"),
        )

    def tables(self) -> Sequence[Table]:
        return tables()


SYSTEM: DamageSystem[Scenario] = ZonesAndStress()

"""What an attack's type means for this target. The account and the odds both work from it."""

from collections.abc import Mapping
from typing import NamedTuple

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.rules.stats.stat import Term

from .lore import Attribute, lore, titled
from .scenario import ActionScenario, Target, TypeName

SETBACK = "Damage Setback"


class Contact(NamedTuple):
    """What comes of the attack roll."""

    hit: bool
    least_hits: int = 0
    setback: bool = False


class Reading:
    def __init__(self, scenario: ActionScenario) -> None:
        self.scenario = scenario
        attack, target, tables = scenario.attack, scenario.target, lore()
        self.lines: list[AccountLine] = []
        """How the type was read."""
        own = tables.proper(attack.type)
        felt = tables.proper(attack.seems) if own == "illusory" else own
        self._say("Type", _path(own) + (f", which seems {_path(felt)}" if felt != own else ""))

        self.dodge = Term("Dodge", target.dodge)
        if felt == "concussion":
            if target.body > target.dodge:
                self.dodge = Term("Body as Dodge", target.body)
            lighter = 0 if attack.other_body is None else target.body - attack.other_body
            if lighter >= tables.much_lighter:
                felt = "blunt"
                self._say("Collision", f"the other Body is {lighter} lower, so the damage turns Blunt")

        self.types = (*tables.lineage(felt), *(tables.lineage(own) if own == "illusory" else ()))
        self.immunity = self._immunity()
        """Why the target takes nothing. Empty if it can be harmed."""
        soak = self._soak(felt)
        if own == "illusory":
            soaks = (tables.soak(own), soak)
            soak = max(soaks, key=lambda attribute: getattr(target, attribute))
            self._say("Illusion", f"the better of {' and '.join(map(titled, soaks))} soaks it")
        self.changes = (
            *self._inherited(target.vulnerabilities, "vulnerability", 1),
            *self._inherited(target.resistances, "resistance", -1),
            Term(f"Soak with {titled(soak)}", -getattr(target, soak)),
        )
        """To the damage, in order."""
        self._change = sum(term.amount for term in self.changes)

    def outcome(self, roll: int) -> int:
        dodge, toughness = self.dodge.amount, self.scenario.target.toughness
        against = {"dodge": dodge, "toughness": toughness, "higher": max(dodge, toughness)}
        return roll - against[self.scenario.stand_ins.outcome_over]

    def contact(self, roll: int) -> Contact:
        dodge, tables = self.dodge.amount, lore()
        poisons = "neurotoxin" in self.types and not self.immunity
        if poisons and roll > max(dodge, self.scenario.target.toughness):
            return Contact(True, tables.neurotoxin_hits, self.outcome(roll) >= tables.setback_outcome)
        return Contact(roll > dodge or (roll == dodge and self.scenario.stand_ins.ties_hit))

    def hits(self, damage: int) -> int:
        """Before Neurotoxin's minimum. A vulnerability adds nothing to no damage."""
        if self.immunity or damage <= 0:
            return 0
        return max(damage + self._change, 0) // self.scenario.stand_ins.damage_per_hit

    def after(self, hits: int) -> Target:
        target = self.scenario.target
        if "infection" in self.types and hits:
            return target.with_hits(target.hits, target.infection_hits + hits, infected=True)
        return target.with_hits(target.hits + hits, target.infection_hits, infected=target.infected)

    def setback(self, contact: Contact, after: Target) -> str:
        """Why this hit brings a Damage Setback. Empty if it does not."""
        before = self.scenario.target
        if contact.setback:
            return f"the Outcome is {lore().setback_outcome} or more"
        if "infection" in self.types:
            return "its Infection Hits match its Body" if after.is_overcome > before.is_overcome else ""
        return "it has lost its last Hit" if after.is_out_of_hits > before.is_out_of_hits else ""

    def _say(self, label: str, text: str) -> None:
        self.lines.append(AccountLine(label, text))

    def _immunity(self) -> str:
        target, tables = self.scenario.target, lore()
        kind = tables.kinds[target.kind]
        for name in self.types:
            if name in kind.immune:
                return f"{kind.name.lower()} takes no {titled(name)} damage"
            if name in map(tables.proper, target.immunities):
                return f"it takes no {titled(name)} damage"
        if "biological" in self.types and self.scenario.attack.wrong_species:
            return "the attack is made for another species"
        if "spiritual" in self.types and not target.supernatural:
            return "the source names only the supernatural as harmed by Spiritual damage"
        return ""

    def _soak(self, felt: TypeName) -> Attribute:
        armor, attack = self.scenario.target.armor_tech_level, self.scenario.attack.tech_level
        if felt == "impact" and armor is not None:
            holds = armor >= attack
            self._say(
                "Tech Level", f"armor {armor} against {attack}: it {'counts' if holds else 'is no help'}"
            )
            if holds:
                return "toughness"
        return lore().soak(felt)

    def _inherited(self, amounts: Mapping[TypeName, int], noun: str, sign: int) -> list[Term]:
        return [
            Term(f"{titled(name)} {noun}", sign * amount)
            for name, amount in amounts.items()
            if amount and lore().proper(name) in self.types
        ]


def _path(name: TypeName) -> str:
    return "/".join(titled(each) for each in reversed(lore().lineage(name)))

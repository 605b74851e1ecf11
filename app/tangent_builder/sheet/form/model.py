"""The character as the calculator sees it, and the scenarios that the form's boxes describe."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tangent_builder.combat.fighter.fighter import fighter, scenario_for
from tangent_builder.combat.resolution.scenario import (
    Attacker,
    ForceFieldState,
    Roll,
    Scenario,
    ScenarioError,
    ScenarioWeapon,
    Situation,
    Target,
)
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rulebook.schema.combat import RangeBand
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.attacks.attack import Attack

Given = Mapping[str, Any]
"""What the boxes hold, by key: a number, the index of an option, dice as text, or None."""
LEANS: tuple[Roll | None, ...] = (None, "advantage", "disadvantage")
_SURE_HIT = Attacker.model_construct(ability=0, rank=0, bonus=10**6)
_MOST_DEFENSES = 9


class Defense(NamedTuple):
    made_before: int
    parry: bool
    score: int


class Model:
    def __init__(self, evaluation: Evaluation, table: CharacterInPlay | None = None) -> None:
        """With a table, the pools start where they stand in play."""
        self.book = evaluation.book
        own = fighter(evaluation)
        self.target, self.wounds = own.target, own.wounds
        if table:
            self.target = own.target.model_copy(update={"field": table.target.field})
            self.wounds = table.wounds
        self.attacks = [attack for attack in own.attacks if self._can_work_out(attack)]
        usual = (self.book.combat.bands("melee")[0], self.book.combat.bands("ranged")[0])
        self.other_bands = [band for band in self.book.combat.ranges if band not in usual]
        self.defenses = self._defenses()

    def bands(self, attack: Attack) -> list[RangeBand]:
        """The usual one first."""
        return sorted(attack.bands, key=lambda band: band in self.other_bands)

    def attack_scenario(self, given: Given) -> Scenario:
        attack = self.attacks[given["which"]]
        band = self.other_bands[given["range"] - 1] if given["range"] else self.bands(attack)[0]
        situation = Situation(
            action=given["action"] + 1,
            range=band.id,
            called=self.book.combat.locations[given["called"] - 1].id if given["called"] else None,
            sneak_dice=given["sneak"],
            roll=LEANS[given["lean"]],
            **{key: given[key] for key in ("burst", "aim", "flanking", "high_ground", "surprise")},
        )
        target = Target(
            field=ForceFieldState(dr=given["field_dr"], ap=given["field_ap"]),
            size=list(self.book.sizes)[given["size"]],
            **{key: given[key] for key in ("defense", "armor", "toughness", "prone")},
        )
        scenario = scenario_for(attack, target, situation)
        attacker = scenario.attacker.model_copy(update={"bonus": scenario.attacker.bonus + given["bonus"]})
        return scenario.model_copy(update={"attacker": attacker})

    def blow_scenario(self, given: Given) -> Scenario:
        """A blow that has already hit, as an attack that cannot miss and whose dice are plain numbers."""
        fighting, field = self.book.fighting, self.target.field
        defense = self.defenses[given["defended"] - 1] if given["defended"] else None
        weapon = ScenarioWeapon(
            dice=str(given["amount"]),
            type=list(fighting.damage_types)[given["type"]],
            kind="melee" if defense and defense.parry else "ballistic",
            penetration=given["penetration"],
            nonlethal=given["nonlethal"],
            source=list(fighting.concussions)[given["source"]],
        )
        situation = Situation(
            called=self.book.combat.locations[given["location"]].id,
            sneak_dice=str(given["added"]) if given["added"] else None,
        )
        changes: dict[str, Any] = {"defended": defense.made_before} if defense else {"defense": None}
        changes["field"] = field and field.model_copy(update={"ap": given["ap"]})
        return _sure_hit(weapon, situation, self.target.model_copy(update=changes))

    def _can_work_out(self, attack: Attack) -> bool:
        try:
            Strike(self.book, scenario_for(attack, Target()))
        except ScenarioError:
            return False
        return bool(attack.bands)

    def _defenses(self) -> list[Defense]:
        found: dict[tuple[int, int], Defense] = {}
        for parry in (False, True):
            weapon = ScenarioWeapon(dice="1", type="blunt", kind="melee" if parry else "ballistic")
            for made in range(_MOST_DEFENSES):
                target = self.target.model_copy(update={"defended": made})
                if score := Strike(self.book, _sure_hit(weapon, Situation(), target)).defense:
                    found.setdefault((made, score.number), Defense(made, parry, score.number))
        return list(found.values())


def _sure_hit(weapon: ScenarioWeapon, situation: Situation, target: Target) -> Scenario:
    return Scenario.model_construct(attacker=_SURE_HIT, weapon=weapon, attack=situation, target=target)

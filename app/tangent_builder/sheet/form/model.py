"""The character as the calculator sees it, and the scenarios that the form's boxes describe."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.defense import defense_score
from tangent_builder.combat.resolution.scenario import (
    ForceFieldState,
    Scenario,
    ScenarioError,
    Situation,
    Target,
)
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rulebook.schema.combat import RangeBand
from tangent_builder.rulebook.schema.weapons import Roll
from tangent_builder.rules.stats.attacks.attack import Attack

Given = Mapping[str, Any]
"""What the boxes hold, by key: a number, the index of an option, dice as text, or None."""
ROLLS: tuple[Roll | None, ...] = (None, "advantage", "disadvantage")
_MOST_DEFENSES = 9


class Defense(NamedTuple):
    made_before: int
    parry: bool
    score: int


class Model:
    def __init__(self, character: CharacterInPlay) -> None:
        """The pools start where they stand in play. Whether it is prone is a box of the form."""
        self.book, own = character.book, character.fighter
        self.target, self.wounds = own.target.model_copy(update={"defended": 0}), own.wounds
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
            roll=ROLLS[given["roll"]],
            **{key: given[key] for key in ("burst", "aim", "flanking", "high_ground", "surprise")},
        )
        target = Target(
            field=ForceFieldState(dr=given["field_dr"], ap=given["field_ap"]),
            size=list(self.book.sizes)[given["size"]],
            **{key: given[key] for key in ("defense", "armor", "toughness", "prone")},
        )
        return scenario_for(attack, target, situation, modifier=given["bonus"])

    def blow(self, given: Given) -> tuple[Blow, Target]:
        combat, fighting, field = self.book.combat, self.book.fighting, self.target.field
        defense = self.defenses[given["defended"] - 1] if given["defended"] else None
        blow = Blow(
            given["amount"],
            list(fighting.damage_types)[given["type"]],
            combat.locations[given["location"]].id,
            given["penetration"],
            given["added"],
            given["nonlethal"],
            defended=defense is not None,
            range=combat.bands("melee")[0].id
            if defense and defense.parry
            else combat.bands("ranged")[max(given["cover"] - 1, 0)].id,
            source=list(fighting.concussions)[given["source"]],
        )
        changes = {
            "defended": defense.made_before if defense else 0,
            "prone": bool(given["cover"]),
            "field": field and field.model_copy(update={"ap": given["ap"]}),
        }
        return blow, self.target.model_copy(update=changes)

    def _can_work_out(self, attack: Attack) -> bool:
        try:
            Strike(self.book, scenario_for(attack, Target()))
        except ScenarioError:
            return False
        return bool(attack.bands)

    def _defenses(self) -> list[Defense]:
        found: dict[tuple[int, int], Defense] = {}
        for parry in (False, True):
            band = self.book.combat.bands("melee" if parry else "ranged")[0]
            for made in range(_MOST_DEFENSES):
                target = self.target.model_copy(update={"defended": made, "prone": False})
                if score := defense_score(self.book, target, band, melee=parry):
                    found.setdefault((made, score.number), Defense(made, parry, score.number))
        return list(found.values())

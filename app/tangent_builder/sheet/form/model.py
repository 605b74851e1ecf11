"""The character as the calculator sees it, and the scenarios that the form's boxes describe."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from tangent_builder.combat.fighter.fighter import Fighter, scenario_for
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.defense import defense_score
from tangent_builder.combat.resolution.scenario import (
    ForceFieldState,
    Rush,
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

from .setups import MOST_COMBINED, Setup, attack_setups, guard_setups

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
        self._character = character
        self._variants: dict[tuple[int, int], Fighter] = {}

    @cached_property
    def setups(self) -> tuple[list[Setup], list[Setup]]:
        """The stances and the options of an attack."""
        return attack_setups(self._character)

    @cached_property
    def guards(self) -> list[tuple[Setup, Target]]:
        """The stances that bear on a blow, each with the character as it then stands."""
        setups = guard_setups(self._character)
        return [(each, each.on(self._character).target.model_copy(update={"defended": 0})) for each in setups]

    @cached_property
    def has_temporary(self) -> bool:
        return any(each.stance and each.stance.rule.temporary for each in self._character.switches)

    @property
    def combines(self) -> bool:
        """Whether a stance and an option can be picked together."""
        return len(self.setups[0]) * len(self.setups[1]) * len(self.attacks) <= MOST_COMBINED

    def made_so(self, attack: Attack, stance: int, option: int) -> Attack | None:
        """The attack with these of `setups`. None where they rule it out."""
        if not (stance or option):
            return attack
        if stance and option and not self.combines:
            return None
        if (stance, option) not in self._variants:
            stances, options = self.setups
            self._variants[stance, option] = options[option].on(stances[stance].on(self._character)).fighter
        found = self._variants[stance, option].attack(attack.key)
        return found if found == attack or (found and self._can_work_out(found)) else None

    def bands(self, attack: Attack) -> list[RangeBand]:
        """The usual one first."""
        return sorted(attack.bands, key=lambda band: band in self.other_bands)

    def attack_scenario(self, given: Given) -> Scenario:
        attack = self.made_so(self.attacks[given["which"]], given.get("stance", 0), given.get("option", 0))
        if not attack:
            raise ScenarioError("This attack cannot be made that way.")
        stage, blasts = given["charge"], list(self.book.fighting.autofire.blasts)
        band = self.other_bands[given["range"] - 1] if given["range"] else self.bands(attack)[0]
        situation = Situation(
            action=given["action"] + 1,
            range=band.id,
            called=self.book.combat.locations[given["called"] - 1].id if given["called"] else None,
            sneak_dice=given["sneak"],
            roll=ROLLS[given["roll"]],
            blast=blasts[given["blast"] - 1] if given["blast"] else None,
            charge=Rush(stage=stage, speed=attack.charges[stage - 1][1]) if stage else None,
            **{key: given[key] for key in ("burst", "spray", "aim", "flanking", "high_ground", "surprise")},
        )
        target = Target(
            field=ForceFieldState(dr=given["field_dr"], ap=given["field_ap"]),
            size=list(self.book.sizes)[given["size"]],
            saves={attack.save.check: given["defense"]}
            if attack.save and given["defense"] is not None
            else {},
            **{key: given[key] for key in ("defense", "armor", "toughness", "prone", "evasive")},
        )
        return scenario_for(attack, target, situation, modifier=given["bonus"])

    def blow(self, given: Given) -> tuple[Blow, Target]:
        combat, fighting, target = (
            self.book.combat,
            self.book.fighting,
            self.guards[given.get("stance", 0)][1],
        )
        field = target.field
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
            if (defense and defense.parry) or given.get("melee")
            else combat.bands("ranged")[max(given["cover"] - 1, 0)].id,
            source=list(fighting.concussions)[given["source"]],
            direct=given["direct"],
        )
        changes = {
            "defended": defense.made_before if defense else 0,
            "parry": target.parry if defense and defense.parry else None,
            "prone": bool(given["cover"]),
            "evasive": given["evasive"],
            "field": field and field.model_copy(update={"ap": given["ap"]}),
        }
        return blow, target.model_copy(update=changes)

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

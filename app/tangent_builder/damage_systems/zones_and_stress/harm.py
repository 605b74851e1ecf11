"""What a hit does before any save is rolled. The odds and the account both start from here."""

from typing import NamedTuple

from tangent_builder.combat.resolution.scenario import ScenarioError, ScenarioKey
from tangent_builder.damage_systems.amounts import added
from tangent_builder.dice.dice import Dice

from .charts import CHARTS, Lasting, Timed, named
from .scenario import Scenario

D20 = 20
D100 = 100
CRITICAL = "Critical"
UNCONSCIOUS = "Unconscious"


class Save(NamedTuple):
    cause: str
    ability: str
    bonus: int
    dc: int
    failure: str
    """The name of what comes of failing it. One of the rest says how that is kept."""
    timed: Timed | None = None
    lasting: Lasting | None = None
    shaken: int = 0

    @property
    def chance_to_fail(self) -> float:
        return min(max(self.dc - self.bonus - 1, 0), D20) / D20


class Harm(NamedTuple):
    dealt: int
    hp: int
    stress: int
    subdual: int
    saves: tuple[Save, ...]
    bleeds: bool
    ignites: bool

    @property
    def taken(self) -> int:
        """Force damage is both HP and Subdual, and counts once."""
        return self.stress or self.dealt

    @property
    def kinds(self) -> dict[str, int]:
        amounts = {"Loses HP": self.hp, "Gains Stress": self.stress, "Takes Subdual": self.subdual}
        return {name: amount for name, amount in amounts.items() if amount}


def check(scenario: Scenario) -> None:
    attack = scenario.attack
    if attack.subdual and not CHARTS.types[attack.type].subdual:
        allowed = " or ".join(kind for kind, rule in CHARTS.types.items() if rule.subdual == "declared")
        raise ScenarioError(
            ScenarioKey("attack.subdual"),
            f": {attack.type} damage cannot be declared Subdual. {allowed.capitalize()} can.",
        )


def is_far(scenario: Scenario) -> bool:
    attack, target = scenario.attack, scenario.target
    return target.bladed and attack.side == target.far_side and bool(CHARTS.zones[attack.zone].limbs)


def penalty(scenario: Scenario) -> int:
    return CHARTS.zones[scenario.attack.zone].penalty * (CHARTS.bladed_factor if is_far(scenario) else 1)


def lands(scenario: Scenario, face: int) -> bool:
    return face + scenario.attack.bonus + penalty(scenario) >= scenario.target.defense


def dice_factor(scenario: Scenario, natural_20: bool) -> int:
    if not CHARTS.zones[scenario.attack.zone].critical:
        return 1
    return CHARTS.natural_20_dice if natural_20 else scenario.attack.critical_dice


def dice_of(scenario: Scenario, factor: int) -> Dice:
    return Dice.parse(scenario.attack.damage).times(factor)


def reduction(scenario: Scenario) -> int:
    return scenario.target.dr + scenario.target.typed_dr.get(scenario.attack.type, 0)


def harm_of(scenario: Scenario, damage: int) -> Harm:
    attack, target, rule = scenario.attack, scenario.target, CHARTS.types[scenario.attack.type]
    dealt = max(damage - reduction(scenario), 0)
    declared = attack.subdual and rule.subdual == "declared"
    stress = max(dealt - target.wisdom, 1) if rule.stress else 0
    subdual = dealt if declared or rule.subdual == "too" else 0
    saves = _body_saves(scenario, dealt) if dealt else []
    if subdual > max(target.con_modifier, 0):
        saves.append(Save("Subdual", "CON", target.con_save, subdual, UNCONSCIOUS))
    multiple = added("target.stress", target.stress, stress) // target.wisdom
    if multiple > target.stress // target.wisdom:
        level = CHARTS.level(multiple)
        row = CHARTS.stress[level - 1]
        saves.append(Save("Stress", "WIS", target.wis_save, row.dc, row.condition, shaken=level))
    return Harm(
        dealt,
        hp=0 if declared or rule.stress else dealt,
        stress=stress,
        subdual=subdual,
        saves=tuple(saves),
        bleeds=dealt > 0 and rule.bleeds and attack.triage in CHARTS.bleed.triage,
        ignites=dealt > 0 and rule.ignites and target.flammable,
    )


def _body_saves(scenario: Scenario, dealt: int) -> list[Save]:
    attack, bonus = scenario.attack, scenario.target.con_save
    rule, zone = CHARTS.types[attack.type], CHARTS.zones[attack.zone]
    saves = []
    if condition := rule.timed or rule.lasting:
        dc = attack.save_dc or dealt
        saves.append(
            Save(attack.type.capitalize(), "CON", bonus, dc, named(condition), rule.timed, rule.lasting)
        )
    if part := zone.limbs[attack.side] if zone.limbs else zone.part:
        saves.append(Save("Zone", "CON", bonus, dealt, named(part), part))
    return saves


def both_limbs(rounds: dict[Timed, int]) -> dict[str, str]:
    """What follows while both of a pair are hurt, by name."""
    return {
        f"Both {name} hurt": zone.both
        for name, zone in CHARTS.zones.items()
        if zone.limbs and zone.both and all(rounds.get(limb) for limb in zone.limbs.values())
    }


def completed_pairs(rounds: dict[Timed, int], part: Timed) -> dict[str, str]:
    """The pairs that this part belongs to, whose other half is hurt already."""
    without = both_limbs({**rounds, part: 0})
    return {name: text for name, text in both_limbs({**rounds, part: 1}).items() if name not in without}

"""The same blow against the same protection under each damage system, side by side."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import Field

from tangent_builder.character.model import Count, Number
from tangent_builder.combat.fighter.fighter import Fighter, scenario_for
from tangent_builder.combat.odds.exact import MOST_ADDED
from tangent_builder.combat.resolution.scenario import (
    Attacker,
    DiceText,
    Scenario,
    ScenarioError,
    ScenarioKey,
    ScenarioPart,
    ScenarioWeapon,
    Target,
)
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.dice.distribution import Distribution
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.weapons import DamageType
from tangent_builder.rules.stats.attacks.attack import Attack

from . import BORROWED, borrowed
from .amounts import checked
from .interface import Blow, Chances, Mapped

TANGENT = "tangent"


class LandedAttack(ScenarioPart):
    damage: DiceText = Field(title="Damage", description="The whole roll, with ability and precision.")
    type: DamageType = Field(default="blunt", title="Type")
    penetration: Count = Field(default=0, title="Penetration")


class LandedTarget(ScenarioPart):
    armor: Count = Field(default=0, title="Armor", description="The DR where the blow lands.")
    toughness: Number = Field(default=0, title="Toughness")


class Landed(ScenarioPart):
    """The scenario of Tangent's column: no strike roll and no critical."""

    attack: LandedAttack = Field(title="Attack")
    target: LandedTarget = Field(default_factory=LandedTarget, title="Target")


class Column(NamedTuple):
    id: str
    name: str
    unit: str
    scenario: ScenarioPart
    mapped: Sequence[Mapped]
    chances: Chances


_AS_GIVEN = (
    Mapped(("attack", "damage"), "The blow's damage. It has landed, and is not a critical"),
    Mapped(("attack", "type"), "The blow's type, which sets how much of the armor counts"),
    Mapped(("attack", "penetration"), "The blow's penetration"),
    Mapped(("target", "armor"), "The armor's DR, taken to be hard armor"),
    Mapped(("target", "toughness"), "The target's Toughness"),
)


def compare(book: Rulebook, blow: Blow) -> list[Column]:
    """Tangent's column first. Raises ScenarioError."""
    return [column(book, system_id, blow) for system_id in (TANGENT, *BORROWED)]


def column(book: Rulebook, system_id: str, blow: Blow) -> Column:
    """Raises ScenarioError."""
    if system_id == TANGENT:
        attack = {"damage": blow.dice, "type": blow.type, "penetration": blow.penetration}
        with _refusal("Tangent"):
            landed = checked(Landed, attack, {"armor": blow.armor, "toughness": blow.toughness})
        return Column(TANGENT, "Tangent", "damage", landed, _AS_GIVEN, _landed_odds(book, landed))
    system = borrowed(system_id)
    with _refusal(system.name):
        scenario, mapped = system.from_blow(blow)
    return Column(system.id, system.name, system.unit, scenario, mapped, system.odds(scenario))


def reworked(book: Rulebook, old: Column, scenario: ScenarioPart) -> Column:
    """The column for an edited copy of its scenario. Raises ScenarioError."""
    if isinstance(scenario, Landed):
        return old._replace(scenario=scenario, chances=_landed_odds(book, scenario))
    return old._replace(scenario=scenario, chances=borrowed(old.id).odds(scenario))


def blow_from(book: Rulebook, attack: Attack, fighter: Fighter) -> Blow:
    """An uncalled hit on the fighter's armor. Its Defense and field are left out. Raises ScenarioError."""
    strike = Strike(book, scenario_for(attack, fighter.target))
    guard, weapon = strike.guard(), strike.scenario.weapon
    added = sum(term.amount for term in strike.precision("ordinary"))
    # The other terms are what type and penetration take off, which each system settles for itself.
    armor = sum(term.amount for term in guard.armor_terms(book.fighting.usual_location) if term.amount > 0)
    dice = str(strike.own_dice.plus(added))
    return Blow(dice, weapon.type, weapon.penetration, armor, guard.toughness, weapon.kind == "melee")


def _landed_odds(book: Rulebook, landed: Landed) -> Chances:
    attack, target = landed.attack, landed.target
    scenario = Scenario(
        attacker=Attacker(ability=0, rank=0),
        weapon=ScenarioWeapon(
            dice=attack.damage, type=attack.type, kind="melee", penetration=attack.penetration
        ),
        target=Target(armor=target.armor, toughness=target.toughness),
    )
    strike = Strike(book, scenario)
    if strike.dice.flat > MOST_ADDED:
        raise ScenarioError(
            ScenarioKey("attack.damage"), f" adds {strike.dice.flat:,}; the limit is {MOST_ADDED:,}."
        )
    guard = strike.guard()
    armor = guard.armor(book.fighting.usual_location)
    damage = Distribution.of(strike.dice).mapped(
        lambda blow: max(blow - armor - guard.toughness, 0) if blow > armor else 0
    )
    return Chances(1.0, damage, {})


@contextmanager
def _refusal(system_name: str) -> Iterator[None]:
    try:
        yield
    except ScenarioError as error:
        raise ScenarioError(f"{system_name} cannot take this blow. ", *error.args) from error

"""What can happen to the target and its gear."""

from functools import partial

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.combat.resolution.scenario import ScenarioError, ScenarioKey
from tangent_builder.damage_systems.amounts import rolled_damage
from tangent_builder.damage_systems.interface import Result, Step
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls

from .hit import CAUSES, Hit, weapon_loss, worn
from .numbers import NUMBERS, Backlash
from .scenario import Rated, Scenario, Weapon


def _with(scenario: Scenario, lines: list[AccountLine], **changes: object) -> Result[Scenario]:
    target = scenario.target.model_copy(update=changes)
    return Result(lines, 0, Scenario(attack=scenario.attack, target=target))


def _whole_weapon(scenario: Scenario) -> Weapon:
    weapon = scenario.target.weapon
    if not weapon.left:
        cause = "is broken. Repair it first" if weapon.broken else "has no PFb. Give it some first"
        raise ScenarioError(ScenarioKey("target.weapon"), f": the target's weapon {cause}.")
    return weapon


def hit(scenario: Scenario, rolls: Rolls) -> Result[Scenario]:
    dice = Dice.parse(scenario.attack.damage)
    damage = rolled_damage(dice, rolls)
    opening = AccountLine("Damage", f"{dice} gives {damage}" if dice.groups else str(damage), damage)
    return Hit(scenario, damage).result(opening)


def parry(scenario: Scenario, rolls: Rolls) -> Result[Scenario]:
    """This blow alone is parried, whatever the scenario says of the next."""
    _whole_weapon(scenario)

    def parried(scene: Scenario, on: bool) -> Scenario:
        return Scenario(attack=scene.attack.model_copy(update={"parried": on}), target=scene.target)

    result = hit(parried(scenario, True), rolls)
    return result._replace(after=parried(result.after, scenario.attack.parried))


def reactivate(scenario: Scenario, _rolls: Rolls) -> Result[Scenario]:
    target, cost = scenario.target, NUMBERS.reactivation_ki
    if target.active:
        return _with(scenario, [AccountLine("Natural PFb", "It is active already, so no Ki is spent")])
    if target.ki < cost:
        raise ScenarioError(
            ScenarioKey("target.ki"), f": reactivating costs {cost} Ki, and the target has {target.ki}."
        )
    line = AccountLine("Natural PFb", f"Active again for {cost} Ki, which leaves {target.ki - cost}")
    return _with(scenario, [line], active=True, ki=target.ki - cost)


def repair(key: str, scenario: Scenario, _rolls: Rolls) -> Result[Scenario]:
    thing: Rated = getattr(scenario.target, key)
    text = f"PFb {thing.left} is back to {thing.pfb}" if thing.left < thing.pfb else "Nothing to repair"
    return _with(
        scenario, [AccountLine(key.capitalize(), text)], **{key: thing.model_copy(update={"lost": 0})}
    )


def _dull(scenario: Scenario, loss: int, why: str) -> Result[Scenario]:
    weapon = _whole_weapon(scenario)
    after = worn(weapon, loss)
    fall = weapon_loss(weapon, after) if loss else "No PFb is lost"
    lines = [AccountLine("Backlash", f"{why.capitalize()}: {fall}")]
    if after.broken:
        lines.append(AccountLine("Weapon breaks", "It has no PFb left"))
    return _with(scenario, lines, weapon=after)


def strike(cause: Backlash, scenario: Scenario, _rolls: Rolls) -> Result[Scenario]:
    """The target strikes back, with its own weapon."""
    return _dull(scenario, NUMBERS.backlash[cause], CAUSES[cause])


def end_combat(scenario: Scenario, _rolls: Rolls) -> Result[Scenario]:
    return _dull(scenario, scenario.target.weapon.combat_wear, "wear after combat")


STEPS: tuple[Step[Scenario], ...] = (
    Step("Hit", hit),
    Step("Parry", parry),
    Step("Reactivate with Ki", reactivate),
    Step("Repair armor", partial(repair, "armor")),
    Step("Repair magic", partial(repair, "magic")),
    Step("Repair weapon", partial(repair, "weapon")),
    Step("Own strike is blocked", partial(strike, "blocked")),
    Step("Own critical strike", partial(strike, "critical")),
    Step("Own shatter", partial(strike, "shatter")),
    Step("Wear after combat", end_combat),
)

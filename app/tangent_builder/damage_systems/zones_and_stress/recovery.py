"""Time passing: rounds, rests and putting out a fire."""

from typing import Literal

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.damage_systems.interface import Result
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls

from .charts import CHARTS, named
from .harm import UNCONSCIOUS, Save
from .hit import in_rounds, roll_save
from .scenario import Scenario


def _with(scenario: Scenario, lines: list[AccountLine], **changes: object) -> Result[Scenario]:
    target = scenario.target.model_copy(update=changes)
    return Result(lines, 0, Scenario(attack=scenario.attack, target=target))


def next_round(scenario: Scenario, rolls: Rolls) -> Result[Scenario]:
    target = scenario.target
    left = {name: count - 1 for name, count in target.rounds.items() if count}
    lines = [
        AccountLine(named(name), f"{in_rounds(count)} left" if count else "Ends")
        for name, count in left.items()
    ]
    if dc := target.unconscious_dc:
        passed, line = roll_save(Save("Subdual", "CON", target.con_save, dc, UNCONSCIOUS), rolls)
        lines += [line, AccountLine(UNCONSCIOUS, "It wakes" if passed else "It stays so")]
        dc = 0 if passed else dc
    rounds = {name: count for name, count in left.items() if count}
    return _with(
        scenario, lines or [AccountLine("Next round", "Nothing changes")], rounds=rounds, unconscious_dc=dc
    )


def rest(length: Literal["short", "long"], scenario: Scenario, rolls: Rolls) -> Result[Scenario]:
    """It outlasts whatever is counted in rounds. The source does not say what ends the other conditions."""
    target, label = scenario.target, f"{length.capitalize()} rest"
    ended = [AccountLine(named(name), "Ends") for name, count in target.rounds.items() if count]
    multiple = target.stress // target.wisdom
    row = CHARTS.stress[CHARTS.level(multiple) - 1]
    heal = row.short if length == "short" else row.long
    if not (target.stress and heal):
        text = (
            f"At {multiple} x Wisdom, only medical help heals Stress"
            if target.stress
            else "No Stress to heal"
        )
        return _with(scenario, [AccountLine(label, text), *ended], rounds={})
    dice = Dice.parse(heal.dice)
    amount = rolls.roll("rest", dice) + dice.flat
    text = f"{dice} gives {amount}" if dice.groups else str(amount)
    if heal.wisdom:
        wisdom = target.wisdom if target.rest_adds == "score" else target.wis_modifier
        amount, text = max(amount + wisdom, 0), f"{text}, plus WIS {wisdom}"
    stress = max(target.stress - amount, 0)
    reached = f"At {multiple} x" if multiple else "Below 1 x"
    lines = [
        AccountLine(label, f"{reached} Wisdom it heals {amount}: {text}"),
        AccountLine("Stress", f"{target.stress} falls to {stress}", stress),
    ]
    return _with(scenario, [*lines, *ended], stress=stress, rounds={})


def extinguish(scenario: Scenario, _rolls: Rolls) -> Result[Scenario]:
    held = scenario.target.conditions
    line = AccountLine(
        named("burning"), "Put out, for an action" if "burning" in held else "Nothing is on fire"
    )
    return _with(scenario, [line], conditions=tuple(name for name in held if name != "burning"))

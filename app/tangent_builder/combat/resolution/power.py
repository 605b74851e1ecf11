"""The rolls of a power: its own check, and the target's save. Ruling A17."""

from fractions import Fraction
from typing import Literal, NamedTuple

from tangent_builder.dice.d20 import advantage
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.attacks.attack import Attack

from .scenario import ROLL_OF, Casting, PowerSave, Scenario, named

Share = Literal["all", "half", "none"]


class Resistance(NamedTuple):
    name: str
    cr: int
    bonus: int | None
    """None where the check rests on a Non-Ability."""
    advantage: int
    made: Share
    failed: Share
    """How much of the blow lands after each result."""
    survives: bool
    """A success leaves the target 1 Health."""


def resistance(book: Rulebook, scenario: Scenario, save: PowerSave) -> Resistance:
    """A target that is given no such check has that of an ability of 0. Raises ScenarioError."""
    check, target = named(book.checks, save.check, "weapon.save.check"), scenario.target
    evades = target.evades.get(check.id) if save.success == "half" else None
    shares: dict[str, Share] = {"negates": "none", "half": "none" if evades else "half"}
    return Resistance(
        check.name,
        save.cr - (scenario.attack.action - 1) * book.combat.action_penalty,
        None if check.id in target.fails else target.saves.get(check.id, book.numbers.check_base),
        advantage(target.save_rolls.get(check.id)),
        shares.get(save.success, "all"),
        "half" if evades == "always" else "all",
        save.success == "survives",
    )


def chance_to_save(book: Rulebook, save: Resistance) -> Fraction:
    if save.bonus is None:
        return Fraction(0)
    return book.combat.d20.chance_to_reach(save.bonus, save.cr, save.advantage)


def casting_of(attack: Attack) -> Casting | None:
    if not (power := attack.power):
        return None
    roll = ROLL_OF.get(advantage(*power.check.rolls))
    return Casting.model_construct(
        bonus=power.check.number, cr=attack.casting_cr, take_ten=power.take_ten, roll=roll
    )


def needs_no_die(book: Rulebook, casting: Casting) -> bool:
    return casting.take_ten and casting.bonus + book.play.taken_die >= casting.cr


def chance_to_cast(book: Rulebook, casting: Casting | None) -> Fraction:
    if casting is None or needs_no_die(book, casting):
        return Fraction(1)
    return book.combat.d20.chance_to_reach(casting.bonus, casting.cr, advantage(casting.roll))

"""The bounded numbers and dice that a borrowed system's scenario is made of."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from tangent_builder.character.model import no_boolean
from tangent_builder.combat.resolution.scenario import DiceText, ScenarioError, ScenarioKey
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.distribution import Distribution
from tangent_builder.dice.rolls import Rolls

from .interface import S

MOST_AMOUNT = 9_999
MOST_ROLLED = 1_000
MOST_TOTAL = 9_999_999


def _small(text: str) -> str:
    dice = Dice.parse(text)
    if sum(number * sides for number, sides in dice.groups) > MOST_ROLLED or abs(dice.flat) > MOST_AMOUNT:
        raise ValueError(
            f"{text!r} is too much. The dice may show up to {MOST_ROLLED:,}, "
            f"and the plain number be up to {MOST_AMOUNT:,}."
        )
    return text


Amount = Annotated[int, Field(ge=0, le=MOST_AMOUNT), BeforeValidator(no_boolean)]
Bonus = Annotated[int, Field(ge=-99, le=99), BeforeValidator(no_boolean)]
Total = Annotated[int, Field(ge=0, le=MOST_TOTAL), BeforeValidator(no_boolean)]
Damage = Annotated[DiceText, AfterValidator(_small)]


def added(key: str, total: int, more: int) -> int:
    """A running total that the next scenario can still hold."""
    if total + more > MOST_TOTAL:
        raise ScenarioError(ScenarioKey(key), f": the total would pass {MOST_TOTAL:,}. Lower it to go on.")
    return total + more


def rolled_damage(dice: Dice, rolls: Rolls) -> int:
    return max(rolls.roll("damage", dice) + dice.flat, 0)


def damage_chances(dice: Dice) -> Iterator[tuple[int, float]]:
    return ((max(total, 0), chance) for total, chance in Distribution.of(dice).items())


def checked(scenario: type[S], attack: Mapping[str, object], target: Mapping[str, object]) -> S:
    """Tangent allows greater numbers than these systems do. Raises ScenarioError."""
    try:
        return scenario.model_validate({"attack": attack, "target": target})
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise ScenarioError(ScenarioKey(place), f": {first['msg'].removeprefix('Value error, ')}") from error

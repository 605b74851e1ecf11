"""The keys by which the GM overrides an NPC's numbers, and the values that each takes."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tangent_builder.campaign.findings import Code, Finding, Speller, removal
from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.character.npc import Override
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import kind_of
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.evaluation import Evaluation
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.overrides import AttackNumber, attack_key
from tangent_builder.text import either, quoted

POOL_KEYS = ("vitality", "health", "structure", "essence")
DEFENSE_KEYS = ("defense", "dr", "toughness", "initiative")
SPEED_KEYS = tuple(key for key in NAMES if kind_of(key) == "speed")
_MOST_DICE = 100
_MOST = 99
_BOUNDS = {
    "health": (1, MAX_NUMBER),
    "structure": (1, MAX_NUMBER),
    "rank": (0, _MOST),
    "actions": (1, 10),
    **dict.fromkeys(("vitality", "essence", "speed"), (0, MAX_NUMBER)),
    **dict.fromkeys(("dr", "save_cr"), (0, 999)),
    **dict.fromkeys(("ability", "toughness"), (-_MOST, _MOST)),
}
_USUAL_BOUNDS = (-999, 999)


class ReadOverrides(NamedTuple):
    numbers: dict[str, int]
    damage: dict[str, Dice]
    problems: list[Finding]
    """About the values that were left out."""


def is_damage(key: str) -> bool:
    return kind_of(key) == "attack" and key.endswith(".damage")


def bounds_of(key: str) -> tuple[int, int]:
    """The least and the most that a number can be set to."""
    return _BOUNDS.get(key.rpartition(".")[2] if kind_of(key) == "attack" else kind_of(key), _USUAL_BOUNDS)


def stat_keys(book: Rulebook) -> list[str]:
    """Every key but those of attacks."""
    return [
        *(f"ability.{ability}" for ability in book.abilities),
        *POOL_KEYS,
        *DEFENSE_KEYS,
        *(f"check.{check}" for check in book.checks),
        *SPEED_KEYS,
        *(f"rank.{skill}" for skill in book.skills),
    ]


def attack_numbers(attack: Attack) -> tuple[AttackNumber, ...]:
    """The off hand follows the main one, and so has none."""
    if attack.off_hand or not attack.actions:
        return ()
    return "save_cr" if attack.save else "strike", "damage", "actions"


def read_override(key: str, value: Override) -> int | Dice:
    """Raises ValueError, with words for the GM."""
    if is_damage(key):
        return Dice.parse(str(value), _MOST_DICE)
    least, most = bounds_of(key)
    if not (isinstance(value, int) and least <= value <= most):
        given = value if isinstance(value, int) else f'"{value}"'
        raise ValueError(f"It takes a whole number from {least:,} to {most:,}, not {given}.")
    return value


def read_overrides(book: Rulebook, given: Mapping[str, Override]) -> ReadOverrides:
    found, known = ReadOverrides({}, {}, []), set(stat_keys(book) if given else ())
    for key, value in given.items():
        if key not in known and kind_of(key) != "attack":
            continue
        try:
            read = read_override(key, value)
        except ValueError as error:
            place, message = ("overrides", key), f'The override "{key}" has no effect. {error}'
            found.problems.append(Finding(Code.NOT_OFFERED, "concept", place, message, removal(place), key))
        else:
            if isinstance(read, Dice):
                found.damage[key] = read
            else:
                found.numbers[key] = read
    return found


def unknown_overrides(
    evaluation: Evaluation, given: Mapping[str, Override], speller: Speller
) -> Iterator[Finding]:
    if not given:
        return
    known = [
        key for key in stat_keys(evaluation.book) if key != "structure" or evaluation.profile.has_structure
    ]
    known += [
        attack_key(attack, number) for attack in evaluation.attacks for number in attack_numbers(attack)
    ]
    # "agility" is nearest to "ability.agility", and "strike" to that of the best attack.
    spellings = {key.rpartition(".")[2]: key for key in reversed(known)} | dict(
        zip(known, known, strict=True)
    )
    for key in given:
        if key not in known:
            near, place = speller.nearest(key, spellings), ("overrides", key)
            guess = f" Did you mean {either(quoted(near))}?" if near else ""
            message = f'This NPC has no number with the key "{key}" to override.{guess}'
            yield Finding(
                Code.UNKNOWN_KEY, "concept", place, message, removal(place), key, nearest=next(iter(near), "")
            )

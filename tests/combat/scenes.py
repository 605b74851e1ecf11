"""Attacks for tests to start from."""

from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.scenario import Scenario
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.stock_npcs import stock_in_play
from tangent_builder.rulebook.packs import core_rulebook

BOOK = core_rulebook()
SWORD = {"kind": "melee", "type": "slashing"}


def scene(attacker=(), weapon=(), attack=(), target=()):
    """Ability 2 and rank 6 with a 2d8 gun, at a bare target that does not defend."""
    return Scenario.model_validate(
        {
            "attacker": {"ability": 2, "rank": 6, **dict(attacker)},
            "weapon": {"dice": "2d8", "type": "piercing", "kind": "ballistic", **dict(weapon)},
            "attack": dict(attack),
            "target": dict(target),
        }
    )


def strike(**parts):
    return Strike(BOOK, scene(**parts))


def told(rolls=(), **parts):
    """Unless told otherwise, the strike is 12 + 8, the defense die 5, and the blow 12 + 8."""
    usual = {"strike": 12, "defense": 5, "weapon": 12}
    return resolve(BOOK, scene(**parts), Rolls(usual | dict(rolls), seed=0))


def said(result):
    return {line.label: line for line in result.lines}


def fighter(evaluation, *switches):
    return CharacterInPlay(evaluation).switched(switches).fighter


def opponents():
    return [stock_in_play(BOOK, key).fighter for key in BOOK.stock_npcs]

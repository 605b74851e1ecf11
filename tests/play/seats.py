"""Characters at the table. With nothing bought, every ability is 0, every check +2 and each pool 30."""

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.state import PlayState
from tests.support import features, judged

TROOPER = {
    "abilities": {"agility": 2, "stamina": 2},
    "skills": {"bp": {"ballistic": 5, "defense": 3}},
    "items": [{"id": "medium-pistol"}, {"id": "armored-vest"}, {"id": "personal-force-field-tl-4"}],
}
"""Strike +7, Defense 5, Toughness 2, Fortitude +6, torso DR 10, and a field of DR 10 with 50 AP."""
CASTER = {
    "abilities": {"wisdom": 3},
    "key_ability": "wisdom",
    "features": features(("awakened", "entropy")),
    "skills": {"bp": {"attune": 2, "chaos": 2}},
    "invocations": {"wound": 1},
}
"""Essence 3 + 2 + 2 = 7. Wound is checked at 3 + 2 + 1 = +6."""


def seat(build=None, **state):
    return CharacterInPlay(judged(**build or {}), PlayState(**state))


def dice(**typed):
    return Rolls({name.replace("_", " "): face for name, face in typed.items()}, seed=1)


def then(table, action, *args, **keys):
    return table.at(action(table, *args, **keys).state)


def pools(table):
    return {key: gauge.now for key, gauge in table.pools.items()}


def labels(table):
    return [each.label for each in table.conditions]

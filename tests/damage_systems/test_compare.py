"""One blow under each damage system."""

from dataclasses import replace
from functools import reduce
from typing import get_args

import pytest

from tangent_builder.combat.resolution.scenario import ArmorLayer, ScenarioError, Target
from tangent_builder.damage_systems.compare import blow_from, column, compare, reworked
from tangent_builder.damage_systems.interface import Blow
from tangent_builder.rulebook.schema.weapons import DamageType
from tests.combat.scenes import BOOK, opponents

BLOW = Blow("20", "piercing", penetration=2, armor=10, toughness=1)


def mean(system_id, **changes):
    return column(BOOK, system_id, BLOW._replace(**changes)).chances.damage.mean


@pytest.mark.parametrize(
    ("kind", "tangent", "action"),
    [("piercing", 11, 9), ("force", 16, 9), ("concussive", 16, 19), ("phase", 19, 19), ("psychic", 19, 19)],
)
def test_type_decides_how_much_armor_counts(kind, tangent, action):
    assert (mean("tangent", type=kind), mean("action", type=kind)) == (tangent, action)


def test_a_landed_blow_rolls_its_dice_and_is_never_critical():
    chances = column(BOOK, "tangent", BLOW._replace(dice="1d4+7")).chances
    assert (chances.hit, dict(chances.damage.items())) == (1, {0: 0.5, 1: 0.25, 2: 0.25})


def test_negative_toughness_adds_only_to_what_gets_through():
    assert [mean("tangent", dice=dice, toughness=-2) for dice in ("8", "9")] == [0, 3]


@pytest.mark.parametrize("kind", get_args(DamageType))
def test_every_system_has_a_column_whose_mapping_names_its_fields(kind):
    columns = compare(BOOK, BLOW._replace(dice="2d6+9", type=kind))
    assert [each.id for each in columns] == ["tangent", "force-blocked", "zones-and-stress", "action"]
    for each in columns:
        assert sum(each.chances.damage.chances) == pytest.approx(1)
        assert each.mapped
        for mapped in each.mapped:
            assert mapped.place[-1] in type(reduce(getattr, mapped.place[:-1], each.scenario)).model_fields


@pytest.mark.parametrize(("system_id", "damage"), [("tangent", 7), ("action", 15)])
def test_an_edited_column_is_worked_out_again(system_id, damage):
    old = column(BOOK, system_id, BLOW)
    edited = old.scenario.model_copy(
        update={"target": old.scenario.target.model_copy(update={"toughness": 5})}
    )
    new = reworked(BOOK, old, edited)
    assert (new.scenario, new.mapped, new.chances.damage.mean) == (edited, old.mapped, damage)


@pytest.mark.parametrize(
    ("system_id", "dice", "words"),
    [
        ("tangent", "lots", "Tangent cannot take this blow. attack.damage"),
        ("tangent", "1d6+99999", "attack.damage adds 99,999"),
        ("action", "300d6", "Action cannot take this blow. attack.damage"),
    ],
)
def test_a_blow_beyond_a_system_is_refused_in_words(system_id, dice, words):
    with pytest.raises(ScenarioError, match=words):
        mean(system_id, dice=dice)


def test_a_characters_blow_meets_the_whole_armor_of_the_torso():
    soldier = next(each for each in opponents() if each.name == "Soldier")
    rifle = soldier.attacks[0]
    rifle = rifle._replace(weapon=rifle.weapon.model_copy(update={"type": "force", "penetration": 3}))
    layers = (
        ArmorLayer(dr=6),
        ArmorLayer(dr=4, locations=("torso",)),
        ArmorLayer(dr=20, locations=("head",)),
        ArmorLayer(dr=40, against=("fire",)),
    )
    foe = replace(soldier, target=Target(defense=7, layers=layers, toughness=2))
    assert blow_from(BOOK, rifle, foe) == Blow(rifle.damage_text, "force", 3, 10, 2, melee=False)

"""Damage, worked by hand. The plain blow is 12 on the dice + 2 + 6."""

import pytest

from tests.combat.scenes import SWORD, said, told

FIELD = {"dr": 10, "ap": 50}
LASER = {"kind": "energy", "type": "fire"}


def test_layers_come_off_in_order():
    target = {"defense": 3, "atmosphere": 1, "field": FIELD, "armor": 4, "toughness": 2}
    account = told({"sneak": 5}, attack={"sneak_dice": "1d6"}, target=target)
    assert [(line.label, line.value) for line in account.lines[4:]] == [
        ("Blow", 20),
        ("Defense score", 17),
        ("Atmosphere", 16),
        ("Force field", 6),
        ("Armor", 2),
        ("Sneak attack", 7),
        ("Toughness", 5),
        ("Damage", 5),
    ]


@pytest.mark.parametrize(("armor", "damage"), [(19, 13), (20, 0)])
def test_sneak_dice_burst_dice_and_frailty_need_a_point_through(armor, damage):
    attack, target = {"sneak_dice": "1d6", "burst": 2}, {"armor": armor, "toughness": -3}
    assert told({"sneak": 5, "extra": 4}, attack=attack, target=target).damage == damage


def test_a_negative_defense_score_adds_nothing():
    assert told(target={"defense": -4}).damage == 20


def test_a_critical_doubles_only_the_weapons_dice():
    account = told({"strike": 20, "sneak": 3}, weapon={"dice": "2d8+1"}, attack={"sneak_dice": "1d6"})
    assert account.damage == 24 + 1 + 8 + 3


def test_high_ground_makes_18_critical_at_its_face():
    account = told({"strike": 18}, attack={"high_ground": True})
    assert (said(account)["Strike"].value, account.damage) == (28, 32)
    assert told({"strike": 17}, attack={"high_ground": True}).damage == 20


def test_a_fumbled_hit_is_the_weapon_alone():
    attacker = {"bonus": 20, "damage_bonus": 4}
    assert (
        told({"strike": 1}, attacker=attacker, weapon={"dice": "2d8+1"}, attack={"sneak_dice": "1d6"}).damage
        == 13
    )


def test_a_fumbled_miss_is_a_wild_shot():
    account = told({"strike": 1})
    assert (account.damage, account.wild, told({"strike": 2}).wild) == (0, 12, None)


@pytest.mark.parametrize(
    ("attack", "damage"),
    [
        ({"range": "point-blank"}, 23),
        ({"surprise": True}, 23),
        ({"feint": True}, 23),
        ({"range": "point-blank", "surprise": True, "damage_roll": "disadvantage"}, 20),
    ],
)
def test_advantage_on_the_damage_dice(attack, damage):
    assert told({"second weapon": 15}, attack=attack).damage == damage


def test_surprise_takes_away_the_defense():
    assert told({"second weapon": 2}, attack={"surprise": True}, target={"defense": 30}).damage == 20


@pytest.mark.parametrize(
    ("attack", "face", "dice"),
    [
        ({"burst": 5}, 8, "1d8"),
        ({"burst": 5}, 19, "4d8"),
        ({"burst": 9, "spray": 4}, 19, "1d8"),
        ({"blast": "area"}, 12, "4d8"),
        ({"blast": "area"}, 11, "2d8"),
        ({"blast": "zone"}, 17, "2d8"),
    ],
)
def test_the_margin_buys_dice(attack, face, dice):
    account = told({"strike": face, "extra": 6}, attack=attack)
    assert (account.lines[-2].text, account.damage) == (f"6 on {dice}", 26)


def test_a_charge_adds_dice_and_impact_that_at_most_doubles_the_blow():
    assert told({"speed": 7}, weapon=SWORD, attack={"charge": {"stage": 2, "speed": 65}}).damage == 33
    assert told({"speed": 7}, weapon=SWORD, attack={"charge": {"stage": 2, "speed": 900}}).damage == 54


def test_a_ram_is_a_crash_with_no_limit_on_impact():
    account = told(
        {"speed": 7}, weapon=SWORD, attack={"ram": {"stage": 2, "speed": 900}}, target={"armor": 10}
    )
    assert (account.damage, account.rush) == (27 + 90 - 5, 97)


@pytest.mark.parametrize(("field", "damage", "ap"), [(FIELD, 2, 40), ({"dr": 20, "ap": 100}, 0, 100)])
def test_the_books_laser_blast_of_12(field, damage, ap):
    account = told({"weapon": 4}, weapon=LASER, target={"field": field})
    assert (account.damage, account.ap) == (damage, ap)


@pytest.mark.parametrize(
    ("field", "weapon", "damage", "ap"),
    [
        ({"dr": 20}, {}, 0, 50),
        ({"ap": 3}, {}, 17, 0),
        ({"dr": 20, "ap": 3}, {}, 0, 3),
        ({"dr": 20, "ap": 0}, {}, 20, 0),
        ({}, {"penetration": 6}, 10, 40),
        ({}, {"type": "disruption", "penetration": 6}, 10, 34),
        ({"dr": 20}, {"type": "disruption", "penetration": 6}, 0, 44),
        ({}, {"type": "corrosive"}, 10, 50),
        ({}, {"type": "phase"}, 10, 40),
        ({}, {"type": "psychic"}, 10, 40),
        ({"stops": "kinetic"}, LASER, 20, 50),
        ({"dr_energy": 4}, LASER, 16, 46),
        ({"dr_adapted": 25, "adapted_to": "fire"}, LASER, 0, 50),
        ({"dr_adapted": 25, "adapted_to": "cold"}, LASER, 10, 40),
    ],
)
def test_force_fields(field, weapon, damage, ap):
    account = told(weapon=weapon, target={"field": FIELD | field})
    assert (account.damage, account.ap) == (damage, ap)


def test_an_adaptive_field_says_what_it_turns_to():
    account = told(weapon=LASER, target={"field": FIELD | {"dr_adapted": 25}})
    assert "DR 25 against fire" in said(account)["Field adapts"].text


ORDINARY = [
    "blunt",
    "slashing",
    "piercing",
    "fire",
    "cold",
    "sonic",
    "voltic",
    "corrosive",
    "radiation",
    "disruption",
]


@pytest.mark.parametrize(
    ("kind", "damage"),
    [*((kind, 11) for kind in ORDINARY), ("force", 17), ("concussive", 17), ("phase", 20), ("psychic", 20)],
)
def test_each_type_against_armor_11_with_penetration_2(kind, damage):
    assert told(weapon={"type": kind, "penetration": 2}, target={"armor": 11}).damage == damage


@pytest.mark.parametrize(
    ("source", "damage"),
    [
        ("crash", 11),
        ("siege", 11),
        ("explosion", 11),
        ("fall", 20),
        ("gravity", 15),
        ("weaponized-field", 10),
    ],
)
def test_the_concussive_table(source, damage):
    target = {"field": FIELD, "layers": [{"dr": 8}, {"dr": 6, "hard": False}]}
    assert told(weapon={"type": "concussive", "source": source}, target=target).damage == damage


@pytest.mark.parametrize(
    ("layer", "weapon", "damage"),
    [
        ({"against": ["fire"]}, LASER, 12),
        ({"against": ["energy"]}, LASER, 12),
        ({"against": ["energy"]}, {}, 20),
        ({"against": ["nonlethal"]}, {"nonlethal": True}, 12),
        ({"against": ["nonlethal"]}, {}, 20),
        ({"locations": ["head"]}, {}, 20),
        ({"suit": ["explosion"]}, {"type": "concussive"}, 12),
        ({"suit": ["crash"]}, {"type": "concussive"}, 16),
        ({"against": ["psychic"], "ward": True}, {"type": "psychic"}, 12),
    ],
)
def test_a_layer_counts_only_where_it_should(layer, weapon, damage):
    assert told(weapon=weapon, target={"layers": [{"dr": 8, **layer}]}).damage == damage


def test_the_atmosphere_stops_nothing_that_passes_through_armor():
    assert told(weapon={"type": "phase"}, target={"atmosphere": 5}).damage == 20


def test_a_critical_rolls_its_location_and_meets_that_armor():
    hits = [told({"strike": 20, "location": face}, target={"armor": {"torso": 10}}) for face in range(1, 11)]
    legs = [*["right-leg"] * 2, *["left-leg"] * 2]
    assert [hit.location for hit in hits] == ["head", *["torso"] * 3, "right-arm", "left-arm", *legs]
    assert [hit.damage for hit in hits[:2]] == [32, 22]
    assert strike_at(weapon=SWORD) == "Head (1 on a d6)"
    assert strike_at(attack={"called": "left-leg"}) == "Left leg (called)"


def strike_at(**parts):
    return said(told({"strike": 20, "location": 1}, **parts))["Location"].text

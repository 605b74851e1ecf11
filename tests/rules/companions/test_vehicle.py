"""A vehicle's mounts, price and numbers. The expected values are the book's examples, or worked by hand."""

from fractions import Fraction

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tests.rules.companions.owners import FIGHTER, MULE, ace, faults, numbers, only

BOOK = core_campaign().book
HYPERION = {
    "size": "colossal",
    "frame": "platform",
    "tech_level": 4,
    "drives": ["gravitonic-flight"],
    "armor": ["nanocarbon-weave", "omnishield-generator"],
    "modules": ["targeting-computer-ai", "sensor-suite-omni-scan", "cargo-bay"],
}


@pytest.mark.parametrize(
    ("design", "cr", "credits", "mounts", "used", "crew", "structure"),
    [
        ({"size": "medium", "frame": "humanoid", "tech_level": 3}, 30, 40_960, 5, 0, 1, 50),
        ({"size": "medium", "frame": "racing", "tech_level": 3}, 27, 17_829, 5, 0, 1, 50),
        ({"size": "huge", "frame": "platform", "tech_level": 3}, 32, 71_316, 25, 4, 5, 250),
        (HYPERION, 47, 4_564_192, 100, 85, 1, 1_000),
        (MULE, 32, 71_316, 25, 16, 5, 250),
        (
            {
                "size": "huge",
                "armor": ["ceramic-composite"],
                "modules": ["targeting-computer-ai", "cockpit-neural-link"],
            },
            30,
            40_960,
            25,
            13,
            1,
            250,
        ),
        ({"size": "huge", "armor": ["industrial-steel-plate"]}, 30, 40_960, 25, 9, 5, 250),
        ({"size": "large"}, 25, 10_240, 10, 1, 2, 100),
        ({"size": "gargantuan"}, 35, 163_840, 50, 9, 10, 500),
        ({"size": "titanic"}, 50, 10_485_760, 400, 79, 80, 5_000),
        # The drive is dearer than the chassis, which is 22 - 2.
        (
            {"size": "medium", "frame": "industrial", "drives": ["anti-gravity", "rotor"]},
            30,
            40_960,
            5,
            1,
            1,
            50,
        ),
        (
            {"size": "medium", "modules": ["cockpit-standard"] * 2, "passengers": 1, "cargo": 2},
            22,
            4_457,
            5,
            5,
            1,
            50,
        ),
        ({"size": "small", "armor": ["ceramic-composite"]}, 20, 2_560, 4, Fraction(4, 3), 1, 40),
    ],
)
def test_cr_price_mounts_and_crew(design, cr, credits, mounts, used, crew, structure):
    found = only(ace(design))
    made = found.design
    assert (made.cr.number, made.credits, made.mounts, made.mounts_used, made.crew) == (
        cr,
        credits,
        mounts,
        used,
        crew,
    )
    assert numbers(found, "structure") == (structure,)


@pytest.mark.parametrize(
    ("refit", "mounts", "cr"), [("efficient-design", 4, 37), ("miniaturized", 3, 42), ("integrated", 0, 37)]
)
def test_a_refit_saves_mounts_and_adds_to_the_cr(refit, mounts, cr):
    design = MULE | {"weapons": ["siege-howitzer"], "refits": [{"id": refit, "part": "siege-howitzer"}]}
    made = only(ace(design)).design
    assert (made.mounts_used, made.cr.number) == (16 + mounts, cr)


def test_armor_shields_speed_dice_and_range_go_by_scale():
    ship = only(ace(HYPERION))
    field = ship.evaluation.profile.equipped[0].item.field
    assert (*numbers(ship, "dr", "speed.fly", "speed.walk", "speed.swim"), field.dr, field.ap) == (
        300,
        4_000,
        0,
        0,
        300,
        1_500,
    )
    tank = only(ace({"size": "huge", "armor": ["industrial-steel-plate"], "weapons": ["vulcan-minigun"]}))
    (gun,) = tank.evaluation.attacks
    assert (str(gun.dice), gun.weapon.range, *numbers(tank, "dr")) == ("10d10", 10_000, 25)
    assert numbers(only(ace(MULE | {"armor": ["ceramic-composite", "industrial-steel-plate"]})), "dr") == (
        75,
    )
    assert numbers(only(ace({"size": "small", "armor": ["ceramic-composite"]})), "dr") == (6,)


def test_a_vehicle_has_its_pilots_and_gunners_numbers():
    found = only(ace(FIGHTER))
    # Agility 3 + Piloting 6 + handling 2, and Reflex 8 + handling 2.
    assert numbers(found, "defense", "skill.piloting", "initiative", "toughness") == (11, 11, 10, 0)
    # Agility 3 + rank + targeting 1 + Large -2, and the lasers' own 1.
    assert [(each.name, each.strike.number, each.damage_text) for each in found.evaluation.attacks] == [
        ("Pulse Laser Battery", 7, "4d8+7"),
        ("Anti-Tank Guided Missile", 4, "8d8+5"),
    ]


def test_two_targeting_computers_do_no_more_than_the_better():
    def strike(*modules):
        return only(ace(FIGHTER | {"modules": modules})).evaluation.attacks[0].strike.number

    basic, better = "targeting-computer-basic", "targeting-computer-ai"
    assert [strike(), strike(basic, basic), strike(basic, better)] == [6, 7, 8]


def test_an_automaton_has_numbers_of_its_own_and_counts_handling_once():
    skills = {"piloting": 4, "heavy-energy": 3, "alertness": 2}
    found = only(ace(FIGHTER | {"frame": "racing", "processor": "algorithmic-ai", "skills": skills}))
    assert numbers(found, "ability.strength", "ability.agility", "ability.charisma") == (2, 4, -2)
    assert numbers(found, "defense", "skill.piloting", "initiative") == (8, 8, 7)
    assert (found.design.crew, found.design.core_ranks, found.evaluation.attacks[0].strike.number) == (
        0,
        10,
        7,
    )


def test_a_dozen_designs_are_sound_from_a_bike_to_a_frigate():
    designs = [only(ace(each.made)) for each in BOOK.ready_made.values() if each.kind == "vehicle"]
    assert len(designs) == 12
    assert {"medium", "colossal"} <= {each.design.size.id for each in designs}
    assert {code for each in designs for code, _ in faults(each)} == {"gm-approval", "wealth", "tech-level"}


def test_a_gifted_pilot_adds_to_its_speed():
    def speed(*features):
        return numbers(only(ace(FIGHTER, features=[{"id": each} for each in features])), "speed.fly")

    assert [speed(), speed("gifted-pilot"), speed("gifted-pilot", "crack-pilot")] == [(180,), (198,), (216,)]

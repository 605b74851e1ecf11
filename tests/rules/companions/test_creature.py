"""A companion's cost and numbers. The expected values are the book's examples, or worked by hand."""

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.rules import evaluate
from tests.rules.companions.owners import FENRIS, HOUND, faults, handler, numbers, only, ranks
from tests.support import plain

BOOK = core_campaign().book
SPY_GLASS = {
    "chassis": "synthetic",
    "size": "tiny",
    "abilities": {"agility": 2},
    "skills": {"stealth": 10, "alertness": 10, "investigation": 2},
    "features": [{"id": "darksight"}],
    "parts": [{"id": "flight-hover"}, {"id": "synthetic-traits"}, {"id": "recorder"}],
}


@pytest.mark.parametrize(
    ("name", "build", "costs", "stats"),
    [
        ("fenris", FENRIS, (12, 8, 20), {"vitality": 30, "health": 30, "dr": 0}),
        ("spy-glass", SPY_GLASS, (8, 14, 18), {"structure": 60, "dr": 0}),
    ],
)
def test_a_printed_free_build_costs_what_the_book_says(name, build, costs, stats):
    for made in (build, BOOK.ready_made[name].made):
        found = only(handler(made))
        assert (
            tuple(found.evaluation.ledger.costs[key] for key in ("abilities", "features", "skills")) == costs
        )
        assert (found.spent, faults(found)) == (40, [])
        assert numbers(found, *stats) == tuple(stats.values())


@pytest.mark.parametrize(
    ("name", "form", "function", "stats", "skills"),
    [
        (
            "cyber-hound",
            "predator",
            "guardian",
            {
                "ability.agility": 1,
                "ability.stamina": 2,
                "ability.strength": 1,
                "vitality": 30,
                "health": 30,
                "dr": 0,
            },
            {"unarmed": 5, "alertness": 5, "intimidate": 1, "survival": 1},
        ),
        # Tiny adds 4 to the Agility of 3.
        (
            "spy-drone",
            "rotor-drone",
            "scout",
            {"ability.agility": 7, "ability.wisdom": 1, "structure": 48, "dr": 0},
            {"stealth": 5, "alertness": 5, "survival": 5, "investigation": 1},
        ),
        (
            "war-horse",
            "heavy-beast",
            "mount",
            {"ability.strength": 3, "ability.stamina": 1, "health": 30, "dr": 2},
            {"athletics": 5, "acrobatics": 5, "survival": 1, "intimidate": 1},
        ),
        (
            "swamp-thrall",
            "plant",
            "guardian",
            {"ability.stamina": 3, "ability.strength": 1, "health": 30, "dr": 2},
            {"unarmed": 5, "alertness": 5, "intimidate": 1, "stealth": 1},
        ),
        (
            "crystal-familiar",
            "elemental",
            "striker",
            {"ability.strength": 3, "ability.stamina": 1, "health": 30, "dr": 4},
            {"unarmed": 5, "athletics": 5, "intimidate": 5, "survival": 1},
        ),
    ],
)
def test_two_packages_make_a_whole_companion(name, form, function, stats, skills):
    assert BOOK.ready_made[name].made == {"form": form, "function": function}
    found = only(handler({"form": form, "function": function}))
    assert (found.budget, found.spent, found.findings) == (40, 40, [])
    assert numbers(found, *stats) == tuple(stats.values())
    assert found.evaluation.build.ranks == skills


def test_every_form_goes_with_every_function_but_a_small_mount():
    unfit = {
        (form, function)
        for form in BOOK.forms
        for function in BOOK.functions
        if faults(only(handler({"form": form, "function": function})))
    }
    assert unfit == {("avian", "mount"), ("rotor-drone", "mount"), ("servo-walker", "mount")}


@pytest.mark.parametrize(
    ("thrall", "agility", "defense", "dr", "speeds", "dice"),
    [
        ("void-leech-larva", 4, 6, 0, {"fly": 30, "walk": 0}, "1d4"),
        ("needle-rat", 4, 4, 0, {"walk": 40, "climb": 30}, "1d2"),
        ("ember-whelp", 3, 3, 2, {"walk": 10, "fly": 50}, "1d6"),
        ("voltic-wisp", 8, 8, 0, {"fly": 60}, "1d4"),
        ("echo-mote", 4, 4, 0, {"fly": 30}, "1d2"),
        ("briar-sprite", 6, 6, 0, {"fly": 40}, "None"),
        ("solvent-slug", 0, 0, 0, {"walk": 20, "climb": 20}, "1d4"),
        ("r-7-spyder-bot", 2, 2, 2, {"climb": 40}, "1d6"),
        ("carrion-bird", 2, 2, 0, {"fly": 40}, "1d4"),
        ("spore-pod-symbiote", 1, 1, 2, {"walk": 20}, "1d4"),
    ],
)
def test_a_thrall_has_its_printed_numbers(thrall, agility, defense, dr, speeds, dice):
    found = only(handler({"thrall": thrall}))
    assert numbers(found, "ability.agility", "ability.strength", "defense", "dr", "health") == (
        agility + 4,
        -4,
        defense,
        dr,
        30,
    )
    assert numbers(found, *(f"speed.{mode}" for mode in speeds)) == tuple(speeds.values())
    (attack,) = found.evaluation.attacks
    assert (str(attack.dice), attack.strike.number) == (dice, agility + 4)
    assert faults(found) == [("gm-approval", "thrall")]


def test_a_thralls_range_is_final_and_a_tiny_builds_dice_step_down():
    assert only(handler({"thrall": "needle-rat"})).evaluation.attacks[0].weapon.range == 20
    tiny = only(handler({"chassis": "biological", "size": "tiny", "features": [{"id": "natural-weapons"}]}))
    assert str(tiny.evaluation.attacks[0].dice) == "1d3"
    assert numbers(tiny, "skill.stealth", "speed.walk") == (12, 15)


def test_a_hound_bites_by_the_attack_rulings_on_its_owners_initiative():
    found = only(handler(HOUND, checks={"reflex": 3}))
    (bite,) = found.evaluation.attacks
    assert (bite.name, bite.actions, bite.damage_text) == ("Natural Weapons", (6,), "1d6+6")
    assert numbers(found, "initiative", "check.reflex", "toughness") == (5, 4, 2)
    assert not {"karma", "wealth", "tech_level"} & found.evaluation.stats.keys()


@pytest.mark.parametrize(
    ("build", "count", "stats"),
    [
        (HOUND, 2, {"vitality": 40, "health": 40, "dr": 5}),
        (HOUND, 3, {"vitality": 45, "health": 45, "dr": 8}),
        ({"form": "rotor-drone", "function": "scout"}, 2, {"structure": 64}),
        ({"form": "ooze", "function": "guardian"}, 1, {"structure": 60}),
        ({"form": "wisp", "function": "scout"}, 2, {"health": 40}),
        (
            {"chassis": "biological", "health": 2, "parts": [{"id": "fragile"}]},
            1,
            {"vitality": 30, "health": 32},
        ),
    ],
)
def test_pools_follow_the_chassis_and_the_tier(build, count, stats):
    found = only(handler(build, count))
    assert found.budget == 40 * count
    shown = {key: stat.value for key, stat in found.evaluation.stats.items()}
    assert {key: shown[key] for key in {"vitality", "health", "structure", *stats} & shown.keys()} == stats


@pytest.mark.parametrize(("rank", "bp"), [(4, 4), (5, 4), (7, 6), (10, 8), (11, 9)])
def test_five_ranks_cost_four(rank, bp):
    assert only(handler({"chassis": "biological", "skills": {"stealth": rank}})).spent == bp


def budgets(features, *companions, **keys):
    listed = [{"name": each} if isinstance(each, str) else each for each in companions]
    return [each.budget for each in evaluate(plain(features=features, companions=listed, **keys)).companions]


def test_a_rank_goes_to_the_companion_that_it_names_or_to_the_only_one():
    assert budgets(ranks("Max", " rex", "REX"), "Rex", "Max") == [80, 40]
    assert budgets(ranks("a dog", "a cat"), "Rex") == [80]
    assert budgets(ranks("Rex", "a cat"), "Rex", "Max") == [40, 0]
    assert budgets(ranks("Rex"), "Rex", "Rex") == [40, 0]
    assert budgets(ranks("Rex"), "Rex", "Echo", species="cyberform") == [40, 40]


def test_bonds_go_to_the_first_companion_unless_another_is_bonded():
    features = [*ranks("Rex", "Max"), {"id": "familiar"}, {"id": "mind-link"}, {"id": "shared-senses"}]
    assert budgets(features, "Rex", "Max") == [80, 40]
    assert budgets(features, "Rex", {"name": "Max", "bonded": True}) == [40, 80]


def test_it_grows_only_with_further_ranks():
    build = HOUND | {"skills": {"unarmed": 7}}
    grown = handler(build, awards=[{"points": 3, "spent": {"features": ranks("Rex")}}])
    assert (only(grown).budget, faults(only(grown))) == (80, [])
    assert not [each for each in evaluate(grown).faults if each.place[0] == "companions"]
    assert faults(only(handler(build, 2, awards=[{"points": 30}]))) == [("rank-cap", "skills.unarmed")]

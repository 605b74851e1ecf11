"""The parts of a stance or a rider that only homebrew puts together."""

import pytest

from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.play import harm
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.state import SavedStance
from tangent_builder.play.switches import set_switch
from tangent_builder.reports.describe import facts
from tangent_builder.rules import evaluate
from tests.brews import campaign_with, knack
from tests.play.seats import dice, labels, seat, then
from tests.support import features, plain


def holding(entry, choice=None):
    """Strength 2 and Agility 1, so fists strike at +2."""
    character = plain(
        features=features(("knack", choice) if choice else "knack"), abilities={"strength": 2, "agility": 1}
    )
    return CharacterInPlay(evaluate(character, campaign_with(features=[entry])))


def under(stance, kind=None, choice=None, pick=""):
    table = holding(knack(stance=stance, **({"choice": {"kind": kind}} if kind else {})), choice)
    return then(table, set_switch, table.switches[0].key, True, SavedStance(pick=pick))


IMMUNE = {"immune": {"chosen_damage": True}}
ARMORED = {"effects": [{"to": "dr", "add": 9, "when": "against it", "trigger": {"against_choice": True}}]}


@pytest.mark.parametrize("rule", [IMMUNE, ARMORED])
@pytest.mark.parametrize(
    ("more", "picks"),
    [
        ({"types": ["fire", "cold"]}, {"pick": "cold"}),
        ({}, {"kind": "text", "choice": "Cold"}),
        ({"abilities": ["wisdom"]}, {"kind": "text", "choice": "Cold"}),
    ],
)
def test_the_chosen_damage_is_the_stances_pick_or_else_the_entrys(rule, more, picks):
    table = under(rule | more, **picks)
    assert [harm.take_blow(table, Blow(9, kind), dice()).total for kind in ("cold", "fire")] == [0, 9]


def test_the_chosen_ability_is_the_stances_pick_or_else_the_entrys():
    effects = [{"to": "toughness", "per": {"ability.$choice": 3}}]
    picked = under({"effects": effects, "abilities": ["strength", "agility"]}, pick="agility")
    chosen = under({"effects": effects, "types": ["fire"]}, "ability", "strength")
    assert [each.stat("toughness").value for each in (picked, chosen)] == [3, 6]


def test_an_effect_for_another_pick_does_not_count():
    effects = [
        {"to": "toughness", "add": 1, "if_choice": "cold"},
        {"to": "toughness", "add": 4, "if_choice": "fire"},
    ]
    assert under({"effects": effects, "types": ["fire", "cold"]}, pick="cold").stat("toughness").value == 1
    assert under({"effects": effects}, "text", "Fire").stat("toughness").value == 4


@pytest.mark.parametrize(("feet", "walk"), [(50, 50), (10, 30)])
def test_a_stance_lends_a_better_walk(feet, walk):
    assert under({"speeds": {"walk": feet}}).stat("speed.walk").value == walk


def test_a_stances_immunity_does_not_keep_off_what_follows_it():
    table = under({"lasts": {"amount": 1}, "then": "exhausted", "immune": {"conditions": ["exhausted"]}})
    assert labels(then(table, harm.next_round, dice())) == ["Exhausted"]


@pytest.mark.parametrize(("unit", "rounds"), [("round", 2), ("minute", 20), ("hour", 1200)])
def test_a_rider_lasts_its_time_in_any_unit(unit, rounds):
    rider = {"condition": "blinded", "attack": "melee", "lasts": {"amount": 2, "unit": unit}}
    table, target, rolls = holding(knack(riders=[rider])), seat(), dice(strike=18, defense=2)
    account = resolve(table.book, scenario_for(table.attack("innate.fists"), target.target), rolls)
    struck = then(target, harm.attacked, account, aftermath(account, rolls, target.wounds))
    assert [(each.id, each.rounds) for each in struck.state.conditions] == [("blinded", rounds)]
    assert ("Brings", f"blinded for 2 {unit}s in melee") in facts(table.book, table.book.features["knack"])


@pytest.mark.parametrize(("per", "stands_out"), [("any", True), ("round", True), ("day", False)])
def test_a_stance_whose_uses_never_run_out_counts_toward_what_stands_out(per, stands_out):
    table = holding(knack(stance={"effects": [{"to": "dr", "add": 90}]}, uses={"count": 1, "per": per}))
    assert any(each.code == "outlier" for each in table.evaluation.findings) == stands_out

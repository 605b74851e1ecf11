"""Ruling C20: outliers, and the limits that a campaign makes of them. Worked by hand."""

import json
from dataclasses import replace
from functools import cache
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.campaign_file import dump_campaign, parse_campaign, read_campaign
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.samples import ready_made
from tangent_builder.planning import shop
from tangent_builder.planning.finish.generate import random_character
from tangent_builder.planning.fixes import fixes_for
from tangent_builder.reports.changes import campaign_changes
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tangent_builder.rules.judge.peaks import peaks
from tests.strategies import characters
from tests.support import RELEASED, codes, fault, features, judged, plain

RICH = {"species": "mekan", "faction": "mekan", "features": features(*["benefit-wealth"] * 7)}
# Strike 11 + 4 = 15, damage 2d8 + 15 = 24, Defense 6 + 4 = 10 and DR 15, at Tech Level 3 with items of CR 15.
GUNNER = {
    "id": "kira",
    "abilities": {"agility": 4},
    "skills": {"bp": {"ballistic": 11, "defense": 6}},
    "items": [{"id": "medium-rifle"}, {"id": "heavy-armored-jacket"}],
}
AT = {"dr": 15, "defense": 10, "strike": 15, "damage": 24, "tech_level": 3, "item_cr": 15}
CASTER = {
    "faction": "ascendancy",
    "key_ability": "wisdom",
    "features": features(("awakened", "energy")),
    "skills": {"bp": {"force": 6, "defense": 11}},
}


def capping(strict=False, **limits):
    file = {"format": "tangent-campaign", "version": 1, "limits": limits, "strict": strict}
    return parse_campaign(json.dumps(file).encode(), "rim.json")


def notes(evaluation):
    return {finding.subject: finding.message for finding in evaluation.findings if finding.code == "outlier"}


def test_a_note_gives_the_number_and_its_sources():
    found = evaluate(fault("plus37-scattergun"))
    assert codes(found) == ["ability-max"]
    assert notes(found) == {
        "dr": "Torso DR is 35: 15 Heavy Armored Long Coat + 20 Dermal Armor (Medium). "
        "Above 30, that stands out.",
        "strike": "The strike with Scattergun (Shot) is +37: 11 rank + 7 Agility + 6 Skill Focus (Ballistic) "
        "+ 2 Combat Trained (Ballistic) + 10 Scattergun specialization + 1 Weapon Focus (Scattergun). "
        "Above +25, that stands out.",
        "damage": "A hit with Scattergun (Shot) averages 72: 8d10 (with Combat Specialist, Improved Weapon "
        "Specialization) + 7 Agility + 21 rank. Above 40, that stands out.",
    }


@pytest.mark.parametrize(("rank", "noted"), [(9, []), (10, ["damage"])])
def test_a_mean_of_40_is_usual_and_41_is_not(rank, noted):
    """6d8 is 27, and Agility adds 4."""
    found = judged(
        abilities={"agility": 4}, skills={"bp": {"ballistic": rank}}, items=[{"id": "scattergun-shot"}]
    )
    assert (found.verdict, list(notes(found))) == ("legal", noted)


def test_what_is_only_carried_counts_but_no_suit_twice():
    carried = [{"id": name, "equipped": False} for name in ("battle-suit-bulwark", "armored-vest")]
    assert "is 45:" in (note := notes(judged(**RICH, items=carried))["dr"])  # A Mekan has DR 5.
    assert "what is carried" in note
    twice = [{"id": "heavy-armored-jacket"}, {"id": "heavy-armored-jacket", "equipped": False}]
    assert notes(judged(**RICH, items=twice)) == {}
    assert notes(judged(**RICH, items=[each | {"quantity": 0} for each in carried])) == {}


def test_a_parry_is_a_defense_score():
    fencer = plain(skills={"bp": {"melee": 11}}, items=[{"id": "sword", "equipped": False}])
    (found,) = evaluate(fencer, capping(defense=10)).faults
    assert found.message.startswith("Defense score with a parry is 11: 11 Melee rank")


def test_buffs_count_together_and_one_power_counts_once():
    """At stage 2, Force Armor and Force Shield each add 6 to Defense 11."""
    assert notes(judged(**CASTER, invocations={"force-armor": 1})) == {}
    both = notes(judged(**CASTER, invocations={"force-armor": 1, "force-shield": 1}))["defense"]
    assert "is 23:" in both
    assert "(with Force Armor and Force Shield on)" in both
    adept = CASTER | {"features": features(("awakened", "energy"), ("special-ability", "Force Armor"))}
    twice = judged(**adept, invocations={"force-armor": 1})
    assert twice.profile.switched("invocation.force-armor", "special.force armor").stat("defense").value == 17


def test_a_situation_or_an_attack_option_does_not_count():
    shielded = GUNNER | {"items": [{"id": "riot-shield"}], "features": features("combat-expertise")}
    assert "power-max" not in codes(evaluate(plain(**shielded), capping(defense=10)))


@pytest.mark.parametrize(("key", "value"), AT.items())
def test_each_limit_may_be_reached_and_passing_it_needs_approval_or_is_illegal(key, value):
    gunner = plain(**GUNNER)
    assert evaluate(gunner, capping(**{key: value})).verdict == "legal"
    over = evaluate(gunner, capping(**{key: value - 1}))
    assert (over.verdict, codes(over)) == ("needs-approval", ["power-max"])
    assert f"limit is {'+' * (key == 'strike')}{value - 1}." in over.faults[0].message
    assert evaluate(gunner, capping(strict=True, **{key: value - 1})).verdict == "illegal"


@pytest.mark.parametrize("key", ["dr", "defense", "strike", "damage", "item_cr"])
def test_the_fixes_bring_a_character_within_each_limit(key):
    now = evaluate(plain(**GUNNER), capping(**{key: AT[key] - 2}))
    for _ in now.faults:
        now = now.of(fixes_for(now, now.faults[0])[0].edit(now.character))
    assert now.verdict == "legal"


def test_a_fix_gives_up_as_little_as_will_do():
    found = evaluate(fault("plus37-scattergun"), capping(strike=33))
    (fix,) = fixes_for(found, next(each for each in found.faults if each.code == "power-max"))
    assert found.of(fix.edit(found.character)).attacks[0].strike.value in (31, 32, 33)
    assert (fix.label, fix.price) == ("Lower Scattergun to level 6", -4)


@pytest.mark.parametrize("measure", ["dr", "strike", "damage"])
def test_an_outlier_offers_a_way_down_that_breaks_no_rule(measure):
    found = evaluate(fault("plus37-scattergun"))
    (fix,) = fixes_for(found, next(each for each in found.findings if each.subject == measure))
    after = found.of(fix.edit(found.character))
    assert measure not in notes(after)
    assert after.verdict != "illegal"


def test_a_bought_tech_level_is_lowered_and_a_gift_is_no_exception():
    found = evaluate(plain(faction="syndicate", extra_tech_levels=1), capping(tech_level=3))
    assert [(fix.label, fix.price) for fix in fixes_for(found, *found.faults)] == [("Lower to 3", -10)]
    relic = {"features": features(("benefit-heirloom-gear", "gun")), "items": [{"id": "disrupter-rifle"}]}
    assert codes(evaluate(plain(faction="impyrium-dominion", **relic), capping(tech_level=3))) == [
        "power-max"
    ]


def test_an_approval_is_for_that_number_however_the_gear_is_worn():
    campaign = capping(dr=10)
    found = evaluate(plain(**GUNNER), campaign)
    campaign = campaign.deciding(decision_on(found, *found.faults, True))
    jacket = {"id": "heavy-armored-jacket"}
    assert evaluate(plain(**GUNNER | {"items": [jacket | {"equipped": False}]}), campaign).verdict == "legal"
    more = GUNNER | {"items": [jacket, {"id": "armored-vest"}]}
    assert "power-max" in codes(evaluate(plain(**more), campaign))


def test_approving_an_item_for_everyone_does_not_lift_a_limit():
    campaign = replace(
        capping(item_cr=10), approved=frozenset({"item.medium-rifle", "item.heavy-armored-jacket"})
    )
    assert codes(evaluate(plain(**GUNNER), campaign)) == ["power-max"]


def test_limits_hold_after_creation_for_the_character_as_it_stands():
    campaign, jacket = capping(dr=10), [{"id": "heavy-armored-jacket"}]
    gained = plain(awards=[{"points": 1, "spent": {"items": jacket}}])
    lost = plain(items=jacket, awards=[{"points": 1, "spent": {"removed": {"items": jacket}}}])
    assert "power-max" in codes(evaluate(gained, campaign))
    assert "power-max" not in codes(evaluate(lost, campaign))


def test_the_file_holds_only_the_limits_that_are_set():
    old = read_campaign(RELEASED / "handout.campaign.json")
    assert json.loads(dump_campaign(old)) == json.loads((RELEASED / "handout.campaign.json").read_bytes())
    assert (
        parse_campaign(dump_campaign(capping(dr=0, item_cr=20)), "copy").limits
        == capping(dr=0, item_cr=20).limits
    )
    with pytest.raises(FileProblem, match=r"limits\.dr should be 0 or more"):
        capping(dr=-1)


def test_players_are_told_of_a_changed_limit():
    assert campaign_changes(capping(dr=30), capping(strike=20))["Rules"] == [
        "Most torso DR 30 → no limit",
        "Highest strike no limit → 20",
    ]


def test_the_shop_warns_of_a_limit():
    found = evaluate(plain(**GUNNER), capping(strict=True, item_cr=5))
    terms = shop.terms(found, found.book.items["sword"])
    assert (terms.severity, terms.why) == ("illegal", "CR 10, and the campaign's limit is 5")


@pytest.mark.parametrize("seed", range(6))
def test_a_random_character_keeps_within_the_limits(seed):
    campaign = capping(True, dr=12, defense=12, strike=12, damage=26, tech_level=3, item_cr=12)
    found = evaluate(random_character(seed, campaign), campaign)
    assert (found.faults, found.ledger.left) == ([], 0)
    assert any(owned.item.weapon for owned in found.profile.equipped) or found.build.ranks["unarmed"]


def test_no_ready_made_character_stands_out():
    assert [notes(evaluate(each, core_campaign())) for each in ready_made()] == [{}] * len(ready_made())


@given(st.one_of(characters(), st.integers(0, 20).map(cache(random_character))))
def test_no_attack_that_passes_a_limit_is_skipped_as_too_weak(character):
    exact = peaks(evaluate(character).profile)
    for key in exact.keys() & {"strike", "damage"}:
        floors = {"strike": 9_999, "damage": 9_999, key: ceil(exact[key].value) - 1}
        assert peaks(evaluate(character).profile, floors)[key].value == exact[key].value

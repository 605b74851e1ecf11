from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character import edits
from tangent_builder.rules import evaluate
from tests.brews import campaign_with
from tests.support import case, codes, features, judged, plain

ABLE = dict.fromkeys(("strength", "agility", "stamina", "intellect", "wisdom", "charisma"), 2)
MENTAL = {"key_ability": "wisdom", "features": features(("awakened", "mental"))}
SPECIALIST = {"occupation": "specialist", "skills": {"occupation": {"medicine": 3}}}


def taking(*names, **keys):
    return {"abilities": ABLE, "features": features(*names), **keys}


def trait(name, kind, **more):
    return {"traits": [{"id": name, "from": kind, **more}]}


def flaws(*taken):
    return {
        "disadvantages": [dict(zip(("id", "bp", "choice", "level"), each, strict=False)) for each in taken]
    }


def regi(**ranks):
    return {"species": "impyrium-regi", "skills": {"species": ranks}}


FAULTS = {
    "ability below the floor": ({"abilities": {"wisdom": -5}}, ["out-of-range"]),
    "four bought, whatever the species adds": ({"species": "orll", "abilities": {"strength": 4}}, []),
    "negative check": ({"checks": {"might": -1}}, ["out-of-range"]),
    "negative step": ({"health": -1}, ["out-of-range"]),
    "negative rank": ({"skills": {"origin": {"melee": -1}}}, ["out-of-range"]),
    "sixty is allowed": ({"health": 6, "vitality": 6}, []),
    "non-ability twice": ({"non_abilities": ["wisdom", "wisdom"]}, ["duplicate", "gm-approval"]),
    "unknown species": ({"species": "hooman", "skills": {"species": {"melee": 2}}}, ["unknown-id"]),
    "unknown skill": ({"skills": {"bp": {"mele": 1}}}, ["unknown-id"]),
    "unknown ability": ({"abilities": {"dexterity": 1}}, ["unknown-id"]),
    "unknown key": ({"budget": 500}, ["unknown-key"]),
    "unknown pool": ({"skills": {"free": {"melee": 5}}}, ["unknown-key"]),
    "unknown key in a list": ({"features": [{"id": "scholar", "bp": 0}]}, ["unknown-key"]),
    "choice missing": (taking("artistic"), ["incomplete"]),
    "choice half made": (taking(("artistic", ["acting", "acting"])), ["incomplete"]),
    "choice off its list": (taking(("artistic", ["acting", "melee"])), ["not-offered"]),
    "choice too long": (taking(("artistic", ["acting", "wind", "string"])), ["not-offered"]),
    "choice unknown": (taking(("artistic", ["acting", "flute"])), ["unknown-id"]),
    "taken twice": (taking("dodge", "dodge"), ["duplicate"]),
    "born with it": (taking("quick", species="dar"), ["duplicate"]),
    "ranks up to the ability": (taking("iron-will", "iron-will"), []),
    "same text in another case": (
        taking(("ultimate-effort", "Bluff"), ("ultimate-effort", " bluff")),
        ["duplicate"],
    ),
    "two texts in another script": (taking(("ultimate-effort", "剣道"), ("ultimate-effort", "茶道")), []),
    "overlapping pairs": (
        taking(("aptitude", ["force", "order"]), ("aptitude", ["force", "chaos"])),
        ["duplicate"],
    ),
    "one choice only": (taking(("contacts", "docks"), ("contacts", "court")), ["duplicate"]),
    "requirement by choice": (taking("iron-will", ("evasiveness", "willpower")), []),
    "requirement by other choice": (taking("iron-will", ("evasiveness", "reflex")), ["prerequisite"]),
    "same pick required": (
        taking(("tolerance", "fortitude"), ("improved-tolerance", "willpower")),
        ["prerequisite"],
    ),
    "an effect is not a rank": (taking("persuasive", "silver-tongue"), ["prerequisite"]),
    "a stat may come from another feature": (taking("charmed", "karmic-blessing"), []),
    "two focused skills at 11": (
        taking(
            ("skill-focus", "melee"),
            ("skill-focus", "bluff"),
            "skill-mastery",
            skills={"bp": {"melee": 11, "bluff": 10}},
        ),
        ["prerequisite"],
    ),
    "ranks by tier": (
        {
            **MENTAL,
            "features": features(("awakened", "mental"), *["empowered-strike"] * 3),
            "skills": {"bp": {"attune": 6}},
        },
        ["duplicate"],
    ),
    "gm feature": (taking("darksight"), ["gm-approval"]),
    "gm feature named by the faction": (taking("darksight", faction="kovian-tribunal"), []),
    "gm prerequisite named by the faction": (taking("wild-speech", faction="vajar"), []),
    "gm category is not enough": (taking("darksight", faction="alien"), ["gm-approval"]),
    "another faction's feature": (taking("jury-rigger"), ["gm-approval"]),
    "a faction's feature that the species names": (taking("rugged", species="dwerg"), []),
    "text off the printed list": (flaws(("covetous", 3, "Cake")), ["gm-approval"]),
    "awakened needs a key ability": ({"features": features(("awakened", "mental"))}, ["incomplete"]),
    "a species' key ability is fixed": ({"species": "alterian", "key_ability": "wisdom"}, ["not-offered"]),
    "discipline at twice the meta level": ({**MENTAL, "skills": {"bp": {"sense": 2, "attune": 11}}}, []),
    "discipline past it": ({**MENTAL, "skills": {"bp": {"sense": 2}, "origin": {"sense": 1}}}, ["rank-cap"]),
    "another discipline": ({**MENTAL, "skills": {"origin": {"force": 1}}}, ["prerequisite"]),
    "inborn discipline": (
        {
            "species": "alterian",
            "picks": {"species": {"choices": {"awakened": "energy"}}},
            "skills": {"bp": {"force": 8}},
        },
        [],
    ),
    "inborn discipline off its list": (
        {"species": "shanor", "picks": {"species": {"choices": {"awakened": "energy"}}}},
        ["not-offered"],
    ),
    "adept without powers": ({"occupation": "adept"}, ["prerequisite"]),
    "adept by its trait": (
        {"occupation": "adept", **trait("special-ability", "occupation", choice="Blink")},
        [],
    ),
    "skill not yet picked": (SPECIALIST, ["pool-skill"]),
    "skill picked": ({**SPECIALIST, "picks": {"occupation": {"skills": ["medicine"]}}}, []),
    "pick off its list": (
        {"occupation": "specialist", "picks": {"occupation": {"skills": ["melee"]}}},
        ["not-offered"],
    ),
    "too many picks": (
        {"occupation": "scout", "picks": {"occupation": {"skills": ["nature", "trade"]}}},
        ["not-offered"],
    ),
    "no species pool": ({"species": "koda", "skills": {"species": {"melee": 1}}}, ["pool-overspent"]),
    "second pool used well": (regi(melee=6, bluff=4, attune=10), ["gm-approval"]),
    "second pool misused": (regi(melee=6, bluff=5), ["gm-approval", "pool-overspent"]),
    "ability pick off its list": (
        {"species": "golem", "picks": {"species": {"abilities": ["wisdom"]}}},
        ["not-offered"],
    ),
    "another species' picks": (
        {"picks": {"species": {"abilities": ["wisdom"], "caste": "Warrior"}}},
        ["not-offered"],
    ),
    "trait of another origin": (trait("tough", "origin", source="militaristic"), ["not-offered"]),
    "trait not listed": (trait("tough", "origin"), ["not-offered"]),
    "trait unknown": (trait("tuff", "origin"), ["unknown-id"]),
    "species trait not listed": (trait("flight", "species"), ["not-offered"]),
    "trait prerequisite": (
        {"species": "cyberform", **trait("synthetic-aux-core", "species")},
        ["prerequisite"],
    ),
    "trait for a size": ({"species": "risakin", **trait("rock-throwing", "species")}, []),
    "two sizes": (
        {
            "species": "golem",
            "traits": [{"id": f"size-{size}", "from": "species"} for size in ("large", "small")],
        },
        ["duplicate"],
    ),
    "background in one's own occupation": (
        trait("background", "occupation", choice="merchant"),
        ["not-offered"],
    ),
    "disadvantage at another value": (flaws(("nightmares", 9)), ["not-offered"]),
    "disadvantage in a range": (flaws(("adversary", 5, "a rival")), []),
    "disadvantage past its range": (flaws(("adversary", 11, "a rival")), ["not-offered"]),
    "two levels share the value": (flaws(("lost-sense", 6)), ["incomplete"]),
    "two lost senses": (flaws(("lost-sense", 6, None, "Hearing"), ("lost-sense", 9)), []),
    "two levels of one flaw": (flaws(("unlucky", 3), ("unlucky", 6)), ["duplicate"]),
    "fifteen is allowed": (flaws(("unlucky", 9), ("honorable", 6)), []),
}


@pytest.mark.parametrize(("keys", "expected"), FAULTS.values(), ids=FAULTS)
def test_finding_codes(keys, expected):
    assert codes(judged(**keys)) == expected


@pytest.mark.parametrize("keys", [keys for keys, _ in FAULTS.values()], ids=FAULTS)
def test_a_fix_clears_its_finding(keys):
    before = judged(**keys)
    for finding in before.faults:
        assert finding.message.endswith((".", "?"))
        if finding.fix:
            after = evaluate(finding.fix.edit(before.character))
            assert finding.message not in [other.message for other in after.faults]


def messages(evaluation):
    return [finding.message for finding in evaluation.faults]


def test_a_finding_gives_the_rule_its_numbers_and_a_way_out():
    [finding] = judged(abilities={"strength": 5}).faults
    assert finding.path == "abilities.strength"
    assert finding.message == (
        "Strength is bought to +5; the suggested maximum is +4. Lower it to get 5 BP back, or ask your GM."
    )


def test_both_halves_of_an_either_are_named_with_their_values():
    [said] = messages(
        judged(abilities={"strength": 2}, skills={"bp": {"melee": 4}}, features=features("power-attack"))
    )
    assert "Unarmed at rank 6 (now 0) or Melee at rank 6 (now 4)" in said


def test_unknown_names_come_with_the_nearest():
    assert '"lightning-reflexes"' in messages(evaluate(case("misspelt-feature")))[0]
    assert '"alertness"' in messages(judged(skills={"bp": {"Awareness": 1}}))[0]
    assert 'Did you mean "features"?' in messages(judged(feats=[]))[0]


def test_a_budget_in_the_file_changes_nothing():
    assert judged(budget=500).ledger.budget == 150


def test_unused_free_things_are_only_notes():
    found = judged(species="dar", occupation="scout")
    assert found.verdict == "legal"
    unused = {finding.path for finding in found.findings if finding.code == "unused"}
    assert unused >= {"picks.species.abilities", "picks.species.caste", "picks.species.choices.awakened"}
    assert unused >= {"picks.occupation.skills", "key_ability", "skills.origin", "traits", "features"}


def test_nothing_meets_its_own_prerequisite():
    bootstrap = {
        "id": "bootstrap",
        "name": "Bootstrap",
        "category": "general",
        "requires": [{"stat": "check.might", "min": 4}],
        "effects": [{"add": 1, "to": "ability.strength"}],
    }
    campaign = campaign_with(features=[bootstrap])
    assert codes(evaluate(plain(features=features("bootstrap")), campaign)) == ["prerequisite"]
    assert codes(evaluate(plain(features=features("bootstrap"), checks={"might": 2}), campaign)) == []


def test_a_campaign_sets_budget_strictness_and_bans():
    campaign = replace(
        core_campaign(), budget=20, strict=True, bans=frozenset({"feature.scholar", "origin.urban"})
    )
    found = evaluate(plain(abilities={"wisdom": 5}, features=features("scholar")), campaign)
    assert [(finding.code, finding.severity) for finding in found.faults] == [
        ("over-budget", "illegal"),
        ("banned", "illegal"),
        ("ability-max", "illegal"),
        ("banned", "illegal"),
    ]


def test_changing_origin_keeps_traits_tied_to_the_old_one():
    before = plain(**trait("adaptability", "origin", choice="melee"))
    after = evaluate(edits.set_background("origin", "colony")(before))
    assert (codes(after), after.stat("skill.melee").value) == (["not-offered"], 0)

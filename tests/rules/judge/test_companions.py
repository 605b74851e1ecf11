"""Rulings K2, V1 and V2."""

from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import carry, offering, with_packs
from tangent_builder.character.companions import companion_keys, in_made, remove_companion, renamed
from tangent_builder.character.edits import put
from tangent_builder.character.model import Companion
from tangent_builder.planning.fixes import fixes_for
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.rulebook.validation.reading import pack_of
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tests.rules.companions.owners import (
    FENRIS,
    FIGHTER,
    HOUND,
    MULE,
    ace,
    faults,
    handler,
    numbers,
    only,
    ranks,
)
from tests.support import plain

BEAST = {"chassis": "biological"}
RICH = {"features": [{"id": "benefit-equipment"}] * 4}
BIKE = {"size": "medium", "frame": "personal", "tech_level": 2, "drives": ["standard-wheels"]}
COMPANIONS = [
    ({}, "incomplete", "chassis"),
    ({"form": "predator"}, "incomplete", "function"),
    (BEAST | {"function": "scout"}, "incomplete", "form"),
    (HOUND | {"abilities": {"wisdom": 1}}, "over-budget", "budget"),
    ({"chassis": "synthetic"}, "prerequisite", "chassis"),
    (HOUND | {"chassis": "metaphysical"}, "prerequisite", "chassis"),
    ({"form": "avian", "function": "mount"}, "prerequisite", "size"),
    (BEAST | {"features": [{"id": "scent"}]}, "prerequisite", "features.0"),
    (BEAST | {"parts": [{"id": "synthetic-traits"}]}, "prerequisite", "parts.0"),
    (BEAST | {"items": [{"id": "helmet"}]}, "prerequisite", "items.0"),
    (BEAST | {"skills": {"stealth": 12}}, "rank-cap", "skills.stealth"),
    (BEAST | {"skills": {"stealth": -1}}, "out-of-range", "skills.stealth"),
    (BEAST | {"abilities": {"charisma": -5}}, "out-of-range", "abilities.charisma"),
    (BEAST | {"health": -1}, "out-of-range", "health"),
    (BEAST | {"abilities": {"strength": 5}}, "ability-max", "abilities.strength"),
    (BEAST | {"abilities": {"charisma": -1}}, "gm-approval", "abilities.charisma"),
    (BEAST | {"parts": [{"id": "heavy"}]}, "gm-approval", "parts.0"),
    (BEAST | {"parts": [{"name": "Laser eyes", "bp": 3}]}, "gm-approval", "parts.0"),
    (BEAST | {"parts": [{"id": "hardness"}] * 2}, "duplicate", "parts.1"),
    (BEAST | {"size": "colossal"}, "not-offered", "size"),
    (BEAST | {"features": [{"id": "karmic-blessing"}]}, "not-offered", "features.0"),
    ({"chassis": "biologicl"}, "unknown-id", "chassis"),
    (HOUND | {"form": "predater"}, "unknown-id", "form"),
    ({"thrall": "needlerat"}, "unknown-id", "thrall"),
    (BEAST | {"size": "tini"}, "unknown-id", "size"),
    (BEAST | {"parts": [{"id": "hardnes"}]}, "unknown-id", "parts.0"),
    (BEAST | {"skills": {"stelth": 1}}, "unknown-id", "skills.stelth"),
    (BEAST | {"skils": {"stealth": 1}}, "unknown-key", "skils"),
]
VEHICLES = [
    (BIKE | {"size": None}, "incomplete", "size"),
    (BIKE | {"frame": None}, "incomplete", "frame"),
    (BIKE | {"drives": []}, "incomplete", "drives"),
    (BIKE | {"modules": ["cargo-bay"] * 3}, "capacity", "mounts"),
    (BIKE | {"modules": ["life-support"]}, "prerequisite", "modules.0"),
    (BIKE | {"skills": {"piloting": 1}}, "prerequisite", "skills"),
    (BIKE | {"modules": ["rotor"]}, "not-offered", "modules.0"),
    (BIKE | {"drives": ["rotr"]}, "unknown-id", "drives.0"),
    (BIKE | {"frame": "persnal"}, "unknown-id", "frame"),
    (BIKE | {"refits": [{"id": "integrated", "part": "mac"}]}, "incomplete", "refits.0"),
    (BIKE | {"tech_level": 4}, "tech-level", "tech_level"),
    (BIKE | {"weapons": ["pneumatic-fist"]}, "gm-approval", "approval"),
    (BIKE | {"processor": "basic-logic"}, "gm-approval", "approval"),
    (BIKE | {"size": "gargantuan"}, "gm-approval", "approval"),
    (BIKE | {"armor": ["industrial-steel-plate"] * 2}, "gm-approval", "approval"),
    (BIKE | {"refits": [{"id": "integrated", "part": "standard-wheels"}]}, "gm-approval", "approval"),
]
CASES = [
    *((handler(build), code, place) for build, code, place in COMPANIONS),
    *((ace(design, **RICH), code, place) for design, code, place in VEHICLES),
]


@pytest.mark.parametrize(
    ("owner", "code", "place"), CASES, ids=[f"{code}-{place}" for _, code, place in CASES]
)
def test_each_fault_is_found_at_its_place_and_each_fix_mends_it(owner, code, place):
    found = only(owner)
    assert faults(found) == [(code, place)]
    finding = next(each for each in found.findings if each.severity != "note")
    fixes = fixes_for(found.owner, finding)
    assert fixes or code == "incomplete"
    assert code != "unknown-id" or fixes[0].label.startswith("Use ")
    for fix in fixes:
        assert (code, place) not in [
            each for left in evaluate(fix.edit(owner)).companions for each in faults(left)
        ]


def test_packages_count_toward_the_caps():
    found = only(handler(HOUND | {"abilities": {"stamina": 3}, "skills": {"unarmed": 7}}, 2))
    assert faults(found) == [("ability-max", "abilities.stamina"), ("rank-cap", "skills.unarmed")]
    for finding in found.findings[:2]:
        mended = finding.fix.edit(found.owner.character).companions[0].build
        assert (mended.abilities, mended.skills) in (
            ({"stamina": 2}, {"unarmed": 7}),
            ({"stamina": 3}, {"unarmed": 6}),
        )


def test_an_award_does_not_lift_a_companions_limit_on_abilities():
    owner = handler(BEAST | {"abilities": {"strength": 5}}, awards=[{"points": 1}])
    assert faults(only(owner)) == [("ability-max", "abilities.strength")]


def test_only_the_whole_printed_build_ignores_prerequisites():
    changed = FENRIS | {"abilities": {"strength": 3}}
    assert faults(only(handler(changed))) == [("prerequisite", "features.1"), ("prerequisite", "features.2")]


def test_a_core_has_few_ranks():
    drone = BIKE | {"processor": "basic-logic", "skills": {"piloting": 6}}
    assert {("rank-cap", "skills.piloting"), ("capacity", "skills")} < set(faults(only(ace(drone, **RICH))))


def test_a_name_and_notes_need_approval_and_the_gm_sees_the_notes():
    owner = plain(
        species="cyberform",
        companions=[{"name": "AI", "notes": "War mech, 400 BP"}, {"name": "Ship", "kind": "vehicle"}],
    )
    assert [each.message for each in evaluate(owner).faults] == [
        'AI has only a name and notes, which no rule checks: "War mech, 400 BP". Build it, or ask your GM.',
        "Ship is listed, and no feature brings a vehicle. Take one, or ask your GM.",
    ]


def test_gear_rests_on_the_owners_wealth_and_shares_the_one_kit():
    armored = HOUND | {"items": [{"id": "heavy-armored-long-coat"}]}
    assert faults(only(handler(armored))) == []
    assert faults(only(handler(armored, items=armored["items"]))) == [("wealth", "items.0")]


@pytest.mark.parametrize(
    ("rank", "sizes", "dear"),
    [
        (2, ["huge"], [0]),
        (3, ["huge"], []),
        (3, ["gargantuan"], [0]),
        (4, ["gargantuan"], []),
        (4, ["large", "huge"], [0]),
    ],
)
def test_a_sponsor_lends_one_vehicle(rank, sizes, dear):
    listed = [{"kind": "vehicle", "design": MULE | {"size": size}} for size in sizes]
    found = evaluate(plain(companions=listed, features=[{"id": "benefit-equipment"}] * rank))
    assert [each.place[1] for each in found.faults if each.code == "wealth"] == dear


def test_the_gm_is_shown_what_an_armed_vehicle_has():
    (finding,) = [each for each in only(ace(FIGHTER, **RICH)).findings if each.code == "gm-approval"]
    assert "Structure 100, DR 10, Pulse Laser Battery 4d8, Anti-Tank Guided Missile 8d8" in finding.message


def approving(owner):
    campaign = core_campaign()
    for finding in (judged := evaluate(owner)).faults:
        campaign = campaign.deciding(decision_on(judged, finding, True))
    return campaign


@pytest.mark.parametrize(
    ("owner", "change"),
    [
        (ace(FIGHTER, id="a"), put(("armor",), ("ceramic-composite",))),
        (handler({"thrall": "needle-rat"}, 2, id="a"), put(("health",), 1)),
    ],
)
def test_an_approval_lapses_with_the_build_and_not_with_its_labels(owner, change):
    campaign = approving(owner)
    relabelled = put(("companions", 0, "notes"), "Red")(put(("companions", 0, "name"), "Bo")(owner))
    assert evaluate(relabelled, campaign).verdict == "legal"
    assert faults(only(in_made(0, change)(owner), campaign))
    assert evaluate(put(("companions",), owner.companions * 2)(owner), campaign).verdict != "legal"


@pytest.mark.parametrize(
    ("owner", "ref", "code"),
    [
        (handler(HOUND), "form.predator", "banned"),
        (handler(HOUND), "chassis.biological", "banned"),
        (handler(HOUND), "part.trip-attack", "gm-approval"),
        (handler(HOUND), "skill.unarmed", "banned"),
        (handler(FENRIS), "part.trip-attack", "banned"),
        (handler(FENRIS), "feature.scent", "banned"),
        (ace(MULE, **RICH), "frame.platform", "banned"),
        (ace(MULE, **RICH), "vehicle-part.cargo-bay", "banned"),
    ],
)
def test_a_ban_reaches_into_it(owner, ref, code):
    assert [found for found, _ in faults(only(owner, replace(core_campaign(), bans=frozenset({ref}))))] == [
        code
    ]


def test_a_campaign_can_approve_a_thrall_or_weapons_for_everyone():
    refs = {"thrall.needle-rat", "vehicle-part.pulse-laser-battery"}
    campaign = replace(core_campaign(), approved=frozenset(refs))
    assert faults(only(handler({"thrall": "needle-rat"}), campaign)) == []
    assert faults(only(ace(FIGHTER | {"weapons": ["pulse-laser-battery"]}, **RICH), campaign)) == []
    assert faults(only(ace(FIGHTER, **RICH), campaign)) == [("gm-approval", "approval")]


def test_the_campaigns_limits_hold_for_them_too():
    core = core_campaign()
    campaign = replace(core, limits=core.limits.model_copy(update={"dr": 4, "item_cr": 30}))
    assert faults(only(handler(HOUND, 2), campaign)) == [("power-max", "stats.dr")]
    assert faults(only(ace(MULE, **RICH), campaign)) == [("power-max", "item_cr"), ("power-max", "stats.dr")]


HOMEBREW = {
    "parts": [
        {"id": "quills", "name": "Quills", "bp": 3, "effects": [{"to": "dr", "add": 1}]},
        {"id": "loud", "name": "Loud", "bp": -1},
    ],
    "forms": [{"id": "urchin", "name": "Urchin", "bp": 15, "chassis": ["biological"], "parts": ["quills"]}],
    "frames": [{"id": "barge", "name": "Barge", "handling": -5, "cr": -3}],
    "vehicle_parts": [{"id": "sail", "name": "Sail", "kind": "drive", "speed": {"swim": 10}}],
}


def test_homebrew_extends_both_and_travels_with_the_character():
    pack = pack_of(HOMEBREW)
    listed = [
        {"name": "Rex", "build": {"form": "urchin", "function": "scout"}},
        {"kind": "vehicle", "design": {"size": "large", "frame": "barge", "drives": ["sail"]}},
    ]
    owner = plain(species="cyberform", companions=listed, **RICH)
    rex, barge = evaluate(owner, with_packs(core_campaign(), [pack])).companions
    assert (numbers(rex, "dr"), numbers(barge, "speed.swim"), barge.design.cr.number) == ((1,), (20,), 22)
    elsewhere = evaluate(carry(offering(core_campaign(), [pack]))(owner))
    assert numbers(elsewhere.companions[0], "dr") == (1,)
    assert {each.subject for each in elsewhere.faults if each.place[0] == "homebrew"} == {
        "quills",
        "urchin",
        "barge",
        "sail",
    }


def test_homebrew_that_names_nothing_is_refused():
    with pytest.raises(PackError, match=r"part\.quills"):
        with_packs(core_campaign(), [pack_of({"forms": HOMEBREW["forms"]})])


def test_renaming_takes_the_ranks_along_at_every_stage():
    listed = [{"name": "Rex", "build": HOUND}, {"name": "Max", "build": HOUND}]
    awards = [{"points": 3, "spent": {"features": ranks("Rex")}}]
    owner = plain(abilities={"charisma": 1}, features=ranks("rex", "Max"), companions=listed, awards=awards)
    found = evaluate(renamed(owner, 0, "Fang", {"companion"}))
    assert [(each.taken.name, each.budget) for each in found.companions] == [("Fang", 80), ("Max", 40)]
    assert found.verdict == "needs-approval"


def test_removing_one_leaves_the_keys_of_the_others():
    owner = plain(companions=[{}, {}, {"id": "x"}, {"id": "x"}, {"kind": "vehicle"}])
    assert companion_keys(owner.companions) == ["companion", "companion#2", "x", "x#2", "vehicle"]
    assert companion_keys(remove_companion(0)(owner).companions) == ["companion#2", "x", "x#2", "vehicle"]
    assert companion_keys([Companion(id="companion#2"), Companion(), Companion()])[2] == "companion#3"


def messages(owner, campaign=None):
    return [each.fact for each in evaluate(owner, campaign).faults if each.place[0] == "companions"]


def with_a_stray(build):
    """Both ranks go to Rex."""
    owner = handler(HOUND, 2)
    stray = Companion.model_validate({"name": "Stray", "build": build})
    return owner.model_copy(update={"companions": (stray, *owner.companions)})


def test_a_rank_that_adds_to_one_companion_brings_no_other():
    assert messages(with_a_stray(BEAST)) == ["Stray is listed, and no rank of Companion goes to it."]


def test_the_approval_of_a_companion_with_no_rank_lapses_with_its_build():
    before, after = (handler(build, 0, id="a") for build in (BEAST, {"chassis": "metaphysical"}))
    evaluation = evaluate(before)
    (finding,) = evaluation.faults
    campaign = core_campaign().deciding(decision_on(evaluation, finding, True))
    assert messages(before, campaign) == []
    assert "Rex is listed, and no feature brings a companion." in messages(after, campaign)


def test_a_rank_needs_no_name_while_there_is_one_companion():
    def is_open(owner):
        return any(each.code == "incomplete" for each in evaluate(owner).faults)

    owner = handler(HOUND, features=[{"id": "companion"}])
    assert not is_open(owner)
    assert is_open(owner.model_copy(update={"companions": ()}))
    assert is_open(owner.model_copy(update={"companions": owner.companions * 2}))


def test_a_feature_that_lends_a_designed_vehicle_brings_no_second_one():
    owner = ace(MULE, features=[{"id": "benefit-equipment"}] * 3)
    both = owner.model_copy(
        update={"companions": (*owner.companions, Companion(name="Ship", kind="vehicle"))}
    )
    assert (messages(owner), messages(both)) == ([], ["Ship is listed, and features bring only 1 vehicle."])

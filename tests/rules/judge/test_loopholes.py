"""What a build may not have for nothing: rulings C2, C10, C11, C15, C16, C18, C19, A12 and P1, by hand."""

from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import Decision, core_campaign
from tangent_builder.exchange.campaign_file import read_campaign
from tangent_builder.planning import shop
from tangent_builder.planning.finish.generate import random_character
from tangent_builder.planning.fixes import fixes_for
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on, seal
from tangent_builder.rules.stats.ownership import Ownership
from tests.brews import campaign_with, knack
from tests.support import FAULTS, codes, fault, features, judged, plain

SOLDIER = {"origin": "militaristic", "faction": "mercenary", "occupation": "soldier"}
RICH = {"faction": "mekan", "features": features(*["benefit-wealth"] * 7)}


def listed(*ids):
    return [{"id": each} if isinstance(each, str) else each for each in ids]


def lacking(part=None, bp=6):
    return [{"id": "disability", "bp": bp, "choice": part}]


def banning(*refs):
    return replace(core_campaign(), bans=frozenset(refs))


def mended(evaluation):
    """With the first fix of each fault applied."""
    for _ in evaluation.faults:
        if evaluation.faults:
            fix = fixes_for(evaluation, evaluation.faults[0])[0]
            evaluation = evaluation.of(fix.edit(evaluation.character))
    return evaluation


@pytest.mark.parametrize(
    ("name", "found", "budget"),
    [
        ("mecha-shell", ["wealth"], 150),
        ("nine-garments", [], 150),
        ("ability-implants", ["ability-max"], 150),
        ("minority", ["gm-approval"], 165),
        ("invocation-no-skill", ["gm-approval"], 150),
        ("limbs-replaced", ["wealth"], 150),
        ("poor-kit", ["wealth"], 159),
        ("vajar", [], 150),
    ],
)
def test_each_case_gets_its_finding_and_its_fixes_make_it_legal(name, found, budget):
    evaluation = evaluate(fault(name))
    assert (codes(evaluation), evaluation.ledger.budget) == (found, budget)
    assert mended(evaluation).verdict == "legal"
    assert all(
        fixes_for(evaluation, each) for each in evaluation.findings if each.code in ("outlier", "advice")
    )


def test_points_from_augmentations_count_as_bought_and_a_species_points_do_not():
    implants = {"species": "cyberform", "faction": "syndicate"}
    implants["augmentations"] = listed(*["nootropic-enhancer"] * 3)
    assert (
        codes(found := judged(**implants, abilities={"intellect": 1})),
        found.stat("ability.intellect").value,
    ) == ([], 6)
    found = judged(**implants, abilities={"intellect": 3})
    assert [(fix.label, fix.price) for fix in fixes_for(found, *found.faults)] == [
        ("Remove 2 ranks of Nootropic Enhancer", 0),
        ("Buy only +1", -10),
    ]
    assert evaluate(found.character, replace(core_campaign(), strict=True)).verdict == "illegal"
    assert codes(judged(**RICH, abilities={"strength": 4}, augmentations=listed("exo-harness"))) == [
        "ability-max"
    ]


def test_an_archetype_takes_one_off_its_own_signature_features():
    found = evaluate(fault("signature-feature"))
    assert {line.label: line.bp for line in found.ledger.lines}["Guardian's Ward"] == 2
    nameless = evaluate(found.character.model_copy(update={"archetype": None}))
    (advice,) = [each for each in nameless.findings if each.place == ("archetype",)]
    assert [fix.price for fix in fixes_for(nameless, advice)] == [-1]
    assert evaluate(fault("vajar")).ledger.costs["features"] == 4


@pytest.mark.parametrize(
    ("part", "bp", "fitted", "gives", "walk"),
    [
        ("leg", 6, None, 6, 15),
        ("arm", 6, None, 6, 30),
        ("leg", 6, "synth-leg", 0, 30),
        ("leg", 6, "synth-arm", 6, 15),
        ("leg", 6, "synth-foot", 6, 15),
        ("foot", 3, "synth-leg", 0, 30),
        ("hand", 3, "synth-hand", 0, 30),
        ("left arm", 6, "synth-arm", 0, 30),
        ("leg", 6, {"id": "insectoid-limb", "location": "left-leg"}, 0, 30),
        ("leg", 6, {"id": "insectoid-limb", "location": "left-arm"}, 6, 15),
        (None, 9, "synth-leg", 0, 30),
        (None, 18, "civilian-shell", 0, 30),
    ],
)
def test_a_disability_gives_and_does_nothing_while_its_part_is_replaced(part, bp, fitted, gives, walk):
    found = judged(disadvantages=lacking(part, bp), augmentations=listed(*filter(None, [fitted])))
    assert (found.ledger.budget - 150, found.stat("speed.walk").value) == (gives, walk)


def test_a_replacement_fitted_later_costs_what_the_disability_gave_and_removing_it_gives_nothing():
    leg = listed("synth-leg")
    fitted = judged(disadvantages=lacking("leg"), awards=[{"points": 2, "spent": {"augmentations": leg}}])
    assert fitted.ledger.budget == 152
    award = {"points": 2, "spent": {"removed": {"augmentations": leg}}}
    removed = judged(**RICH, disadvantages=lacking("leg"), augmentations=leg, awards=[award])
    assert (removed.ledger.budget, codes(removed)) == (152, ["gm-approval"])


@pytest.mark.parametrize(("values", "found"), [([2], []), ([3], ["gm-approval"]), ([2, 2], ["gm-approval"])])
def test_minority_above_2_in_all_needs_approval(values, found):
    taken = [{"id": "minority", "bp": bp, "choice": f"group {at}"} for at, bp in enumerate(values)]
    assert codes(evaluation := judged(disadvantages=taken)) == found
    assert (mended(evaluation).ledger.budget, mended(evaluation).verdict) == (152, "legal")


@pytest.mark.parametrize(
    "keys",
    [
        {"disadvantages": [{"id": "mute", "bp": 2}], "augmentations": listed("cyber-vox")},
        {"species": "jorni", "disadvantages": lacking("arm")},
        {"species": "graa", "disadvantages": lacking("arm")},
        {
            "species": "cyberform",
            "disadvantages": [{"id": "lost-sense", "bp": 9}],
            "augmentations": listed("radar-sonar"),
        },
        # Three ranks are free, and four more at 2 BP each undo all 12 points for 8 BP.
        {
            "faction": "entari-combine",
            "disadvantages": [{"id": "poor", "bp": 9}],
            "features": features(*["benefit-wealth"] * 7),
        },
    ],
)
def test_a_disadvantage_that_is_undone_needs_approval(keys):
    assert codes(found := judged(**keys)) == ["gm-approval"]
    assert mended(found).verdict == "legal"


def test_a_poor_character_may_still_buy_wealth_at_a_loss():
    poor = {"disadvantages": [{"id": "poor", "bp": 3}], "features": features(*["benefit-wealth"] * 3)}
    assert judged(species="kheen", faction="political", occupation="soldier", **poor).verdict == "legal"


@pytest.mark.parametrize(
    ("keys", "mode", "feet"),
    [
        ({"size": "huge"}, "walk", 150),
        ({"size": "huge"}, "swim", 75),
        ({"features": features("giant")}, "walk", 60),
        ({"features": features("giant", "quick")}, "walk", 70),
        ({"features": features("dwarfism")}, "walk", 20),
        ({"species": "risakin"}, "walk", 60),
        ({"species": "risakin", "size": "medium"}, "walk", 30),
        ({"species": "praeti", "size": "small"}, "fly", 20),
        ({"species": "koban", "size": "medium"}, "walk", 30),
    ],
)
def test_another_size_scales_the_species_speeds(keys, mode, feet):
    assert judged(**keys).stat(f"speed.{mode}").value == feet


def test_meta_level_6_needs_approval_in_homebrew_too():
    (found,) = evaluate(fault("meta-level-6")).faults
    assert (found.code, found.path, found.fix.label) == ("gm-approval", "species", "Choose another species")
    gods = campaign_with(factions=[{"id": "gods", "name": "Gods", "meta_level": 6}])
    assert codes(evaluate(plain(faction="gods"), gods)) == ["gm-approval"]


@pytest.mark.parametrize(
    ("poor", "ranks", "limit"),
    [(0, 0, 15), (3, 0, 11), (9, 0, 3), (0, 1, 15), (0, 2, 20), (0, 3, 25), (0, 4, 25), (6, 3, 17)],
)
def test_the_kits_limit(poor, ranks, limit):
    keys = {
        "disadvantages": [{"id": "poor", "bp": poor}] * bool(poor),
        "features": features(*["benefit-equipment"] * ranks),
    }
    assert judged(**keys).stat("kit_cr").value == limit


def test_benefit_equipment_puts_a_machinegun_in_the_kit():
    found = evaluate(fault("benefit-equipment"))
    assert (codes(found), list(found.ownerships.values())) == (["gm-approval"], [Ownership.KIT])


HEIR = SOLDIER | {"faction": "impyrium-dominion", "features": features(("benefit-heirloom-gear", "a relic"))}
CLAN = SOLDIER | {"faction": "auluran-clans", "features": features(("benefit-symbiotes", "Armor"))}
RADIANT = SOLDIER | {
    "faction": "radiant-impyrium",
    "features": features(("benefit-aegis-attunement", "plate")),
}


@pytest.mark.parametrize(
    ("keys", "items", "found"),
    [
        (HEIR, ["disrupter-rifle"], []),
        (HEIR, ["personal-force-field-tl-4"], []),
        (HEIR, [{"id": "sword", "upgrade": "vibro"}], []),
        (HEIR, ["heavy-armored-long-coat", "nanofiber-cloth-suit"], []),
        (HEIR, ["disrupter-rifle", "disrupter-pistol"], ["tech-level", "wealth"]),
        (HEIR, [{"id": "disrupter-rifle", "quantity": 2}], ["tech-level", "wealth"]),
        (HEIR, ["disintegrator-rifle"], ["tech-level", "wealth"]),
        (HEIR, [{"name": "Relic", "custom": {"tech_level": 4}}], ["gm-approval", "tech-level"]),
        (CLAN, ["chitinous-carapace"], []),
        (CLAN, ["disrupter-rifle"], ["tech-level", "wealth"]),
        (RADIANT, ["composite-combat-shell"], []),
    ],
)
def test_heirloom_gear_and_its_like_cover_one_item_of_their_kind(keys, items, found):
    assert (
        codes(judged(**keys, items=listed(*items)))
        == codes(judged(**keys, items=listed(*items[::-1])))
        == found
    )


def test_the_shop_offers_the_heirloom_until_it_is_taken():
    def terms(*items):
        found = judged(**HEIR, items=listed(*items))
        return shop.terms(found, found.book.items["disrupter-rifle"])

    assert terms() == terms("club") == (Ownership.GIFT, None, "")
    assert terms("disrupter-pistol").severity == "needs-approval"


def test_homebrew_can_give_an_item_and_move_the_kits_limit():
    brew = knack(gives_item={"up_to_tech_level": 5, "kinds": ["field"]}, effects=[{"to": "kit_cr", "add": 3}])
    character = plain(
        **SOLDIER, features=features("knack"), items=listed("heavy-force-field", "infantry-plate")
    )
    assert codes(evaluate(character, campaign_with(features=[brew]))) == []


def test_an_item_of_quantity_0_does_nothing_and_takes_no_place_in_the_kit():
    gone = [
        {"id": name, "quantity": 0}
        for name in ("heavy-armored-long-coat", "disrupter-rifle", "incendiary-grenade")
    ]
    keys = SOLDIER | {
        "skills": {"bp": {"heavy-weapons": 1}},
        "features": features(*["benefit-equipment"] * 2),
    }
    found = judged(**keys, items=listed(*gone, "armored-vest", "grenade-launcher"))
    assert (codes(found), found.stat("armor.torso").value) == (["gm-approval"], 10)
    assert [attack.name for attack in found.attacks] == ["Grenade Launcher", "Fists"]


def test_an_augmentation_that_costs_no_bp_is_property():
    assert "+80 to Body DR" in evaluate(fault("mecha-shell")).faults[0].message
    assert codes(judged(**RICH, augmentations=listed("synth-arm"))) == []
    boxer = SOLDIER | {"skills": {"bp": {"unarmed": 1}}, "augmentations": listed("sabatons")}
    assert codes(judged(**boxer)) == []
    assert codes(judged(**boxer, items=listed("gauntlet"))) == ["wealth"]


@pytest.mark.parametrize(
    ("worn", "torso", "spare"),
    [
        (["armored-vest", "heavy-armored-jacket", "reinforced-clothing"], 25, []),
        (["infantry-plate", "heavy-assault-plate"], 30, ["infantry-plate"]),
        (["security-vest", "infantry-plate", "ballistic-mesh"], 20, ["security-vest"]),
        (["armored-vest", "heavy-armored-jacket", "heavy-armored-long-coat"], 30, ["armored-vest"]),
    ],
)
def test_the_best_two_suits_count_and_one_of_them_hard(worn, torso, spare):
    found = judged(**RICH, items=listed(*worn))
    noted = [each.subject for each in found.findings if each.code == "advice" and each.step == "property"]
    assert (found.stat("armor.torso").value, noted) == (torso, spare)
    assert evaluate(fault("nine-garments")).stat("armor.torso").value == 25


def test_a_suit_that_counts_nowhere_still_weighs():
    """Each plate is -2, and the second is -4 more for being layered."""
    found = judged(**RICH, abilities={"strength": 4}, items=listed("heavy-assault-plate", "eod-hazard-shell"))
    assert found.stat("skill.stealth").value == -8


def test_only_one_limbs_hydraulic_rams_add_to_a_blow():
    rams = [
        {"id": "hydraulic-rams", "location": limb}
        for limb in ("left-arm", "left-arm", "right-arm", "left-leg")
    ]
    assert judged(species="cyberform", augmentations=rams).attacks[0].damage_text == "1d6+4"


@pytest.mark.parametrize(("second", "found"), [("melee", []), ("defense", ["gm-approval"])])
def test_more_than_one_pool_of_points_on_a_skill_needs_approval(second, found):
    pools = [
        {"id": "adaptive-skill-set", "from": "species", "choice": [skill] * 4}
        for skill in ("defense", second)
    ]
    assert codes(evaluation := judged(species="cyberform", traits=pools)) == found
    assert mended(evaluation).stat("skill.defense").value == 4


def test_a_ban_reaches_what_a_species_grants():
    found = evaluate(fault("ban-bypass"), read_campaign(FAULTS / "ban.campaign.json"))
    assert found.verdict == "needs-approval"
    assert [each.subject for each in found.faults if each.path == "species"] == ["augmented", "companion"]


@pytest.mark.parametrize(
    ("ref", "keys"),
    [
        ("trait.flight", {"species": "praeti"}),
        (
            "feature.augmented",
            {"faction": "auluran-clans", "features": features("augmented-pseudo-symbiotic")},
        ),
        (
            "feature.fast-heal",
            {"species": "cyberform", "faction": "syndicate", "augmentations": listed("picosurgeons")},
        ),
        ("occupation.soldier", {"traits": [{"id": "background", "from": "occupation", "choice": "soldier"}]}),
        ("invocation.kill", {"features": features(("special-ability", "kill"))}),
    ],
)
def test_a_ban_reaches_whatever_brings_the_entry(ref, keys):
    before = len(judged(**keys).faults)
    # Not even where all that brings it is approved for everyone.
    entries_bringing = {
        "species.praeti",
        "feature.augmented-pseudo-symbiotic",
        "augmentation.picosurgeons",
        "trait.background",
    }
    found = evaluate(plain(**keys), replace(banning(ref), approved=frozenset(entries_bringing)))
    (ban,) = [each for each in found.faults if "banned" in each.message]
    assert (ban.severity, len(found.faults), bool(fixes_for(found, ban))) == (
        "needs-approval",
        before + 1,
        True,
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_random_character_has_nothing_that_is_banned(seed):
    campaign = banning("feature.awakened", "feature.low-light-vision", "feature.quick")
    assert evaluate(random_character(seed, campaign), campaign).faults == []


@pytest.mark.parametrize(
    ("award", "allowed"),
    [
        ({"points": 1}, True),
        ({"points": 0}, False),
        ({"points": -1}, False),
        ({"points": 0, "revival": 2}, True),
    ],
)
@pytest.mark.parametrize(
    "spent", [{"skills": {"bp": {"melee": 1}}}, {"health": 1}, {"features": features("karmic-blessing")}]
)
def test_an_award_of_no_points_gives_no_step(award, allowed, spent):
    found = judged(awards=[award | {"spent": spent}])
    steps = [each for each in found.faults if each.code == "award-step"]
    assert bool(steps) != allowed
    assert all([fix.label for fix in fixes_for(found, each)] == ["Take it back"] for each in steps)


def test_one_game_split_into_four_awards_gives_one_step():
    assert [each.code for each in evaluate(fault("zero-point-awards")).faults].count("award-step") == 3


def test_an_implant_uses_its_abilitys_step():
    spent = {"abilities": {"agility": 1}, "augmentations": listed("nerve-hardwire")}
    found = judged(species="cyberform", awards=[{"points": 9, "spent": spent}])
    (step,) = [each for each in found.faults if each.code == "award-step"]
    assert codes(found.of(fixes_for(found, step)[0].edit(found.character))) == ["gm-approval"]


def approving(character):
    found, campaign = evaluate(character), core_campaign()
    for each in found.faults:
        campaign = campaign.deciding(decision_on(found, each, True))
    assert evaluate(character, campaign).verdict == "legal"
    return campaign


@pytest.mark.parametrize(
    ("asked", "changed"),
    [
        (
            {"species": "cyberform", "companions": [{"name": "Rex", "notes": "A dog"}]},
            {"companions": [{"name": "Rex", "notes": "A dog with DR 200"}]},
        ),
        (
            {"species": "cyberform", "companions": [{"name": "Rex"}]},
            {"companions": [{"name": "Rex", "notes": "DR 9"}]},
        ),
        (
            {"species": "cyberform", "companions": [{"name": "Rex"}]},
            {"companions": [{"name": "Rex"}, {"name": "Max"}]},
        ),
        (
            {"species": "cyberform", "abilities": {"agility": 4}, "augmentations": listed("nerve-hardwire")},
            {"augmentations": listed("nerve-hardwire", "nerve-hardwire")},
        ),
        ({"species": "cyberform", "abilities": {"agility": 5}}, {"augmentations": listed("nerve-hardwire")}),
        (
            {"disadvantages": [{"id": "minority", "bp": 4, "choice": "a"}]},
            {
                "disadvantages": [
                    {"id": "minority", "bp": 2, "choice": "b"},
                    {"id": "minority", "bp": 4, "choice": "a"},
                ]
            },
        ),
        ({"awards": [{"points": 0}]}, {"awards": [{"points": 0, "revival": 1}]}),
    ],
)
def test_an_approval_lapses_when_its_numbers_change(asked, changed):
    campaign = approving(plain(id="kira", **asked))
    assert evaluate(plain(id="kira", **asked | changed), campaign).verdict == "needs-approval"


def test_an_award_that_version_0_1_0_confirmed_stays_confirmed():
    character = plain(id="kira", awards=[{"points": 0, "revival": 3, "reason": "Back from the dead"}])
    old = Decision(character="kira", seal="25cf103262ddb0901203e19d0c37cdea", approved=True)
    found = evaluate(character, replace(core_campaign(), decisions=(old,)))
    assert (found.verdict, [seal(found, each) for each in found.findings if each.approved]) == (
        "legal",
        [old.seal],
    )


def test_the_gm_is_shown_what_is_being_approved():
    said = "\n".join(each.message for each in evaluate(fault("blind-homebrew")).faults)
    for numbers in ("+10 to Agility, +50 to Body DR", "BP 0", "penetration 99", "Colossal war mech, DR 200"):
        assert numbers in said


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        (
            {"effects": [{"to": "dr", "add": 50, "when": "never", "trigger": {"regions": ["torso"]}}]},
            "regions: torso",
        ),
        ({"effects": [{"to": "skill.melee", "add": 30, "by_tier": True}]}, "+30 to Melee"),
        ({"size_steps": 6}, "size steps 6"),
        ({"summary": "x" * 2_000, "sneak": {"dice": "40d100"}}, "40d100"),
        ({"grants": [{"entry": "feature.sneak-attack", "ranks": 20}]}, "Sneak Attack, ranks 20"),
        (
            {"effects": [{"to": "karma", "add": 1, "when": "y" * 1_900}], "companion_bp": 400},
            "more characters",
        ),
    ],
)
def test_homebrew_can_hide_no_number(keys, shown):
    (found,) = judged(features=features("knack"), homebrew={"features": [knack(**keys)]}).faults
    assert shown in found.message

"""Expected values are worked by hand from the rulebook and the rulings."""

import pytest

from tests.support import features, judged


def values(evaluation, *keys):
    return [evaluation.stats[key].value for key in keys]


def trait(name, kind="species", **more):
    return {"id": name, "from": kind, **more}


def test_check_follows_its_ability_down():
    assert values(judged(abilities={"agility": 3}), "check.reflex") == [8]
    assert values(judged(abilities={"agility": 1}), "check.reflex") == [4]


def test_non_ability_fails_its_rolls_and_adds_nothing():
    found = judged(abilities={"wisdom": 2, "intellect": 3}, non_abilities=["intellect", "stamina", "agility"])
    failing = ("ability.intellect", "check.reason", "skill.history", "initiative", "defense")
    assert values(found, *failing) == [None] * 5
    assert values(found, "perception", "toughness", "skill.alertness") == [2, 0, 2]
    assert found.ledger.budget == 225


def test_inborn_non_abilities_and_disadvantages_give_no_bp():
    assert judged(species="intellect-construct").ledger.budget == 150
    assert judged(species="skin").ledger.budget == 150


def test_structure_shows_the_sum_alone():
    android = judged(species="android", vitality=2, health=1)
    assert values(android, "structure", "dr") == [75, 5]
    assert "vitality" not in android.stats
    assert "structure" not in judged().stats


def test_size_changes_abilities_and_stealth_but_not_combat_skills():
    brae = judged(species="brae", skills={"bp": {"ballistic": 2}})
    assert values(brae, "ability.strength", "ability.agility", "skill.stealth") == [-2, 3, 7]
    assert values(brae, "skill.ballistic", "defense", "skill.melee") == [3, 1, -2]


@pytest.mark.parametrize(
    "keys", [{"features": features("giant")}, {"species": "golem", "traits": [trait("size-large")]}]
)
def test_a_bought_size_counts_once(keys):
    found = judged(**keys)
    assert found.profile.size.id == "large"
    assert values(found, "ability.strength", "ability.agility", "skill.stealth", "defense") == [2, -2, -6, 0]


def test_species_ability_picks_may_stack_and_extra_ones_do_nothing():
    kheen = judged(species="kheen", picks={"species": {"abilities": ["wisdom", "wisdom", "agility"]}})
    assert values(kheen, "ability.wisdom", "ability.agility") == [2, 0]


def test_species_speed_already_holds_what_it_is_born_with():
    assert values(judged(species="koda"), "speed.walk", "initiative") == [50, 5]
    quicker = judged(species="koda", abilities={"agility": 1}, features=features("quicker"))
    assert values(quicker, "speed.walk", "initiative") == [60, 8]


def test_other_ways_of_moving():
    modes = ("speed.walk", "speed.swim", "speed.climb", "speed.fly")
    assert values(judged(), *modes) == [30, 15, 15, 0]
    assert values(judged(species="dar"), *modes) == [40, 20, 40, 0]
    assert values(judged(species="praeti"), "speed.fly") == [30]
    assert values(judged(species="ila"), *modes) == [0, 0, 0, 60]
    bought = judged(species="alterian", traits=[trait("flight"), trait("amphibious")])
    assert values(bought, *modes) == [30, 25, 15, 60]


def test_a_replacing_feature_does_not_add_to_the_one_before():
    found = judged(abilities={"agility": 3}, features=features("quick", "quicker", "quickest"))
    assert values(found, "speed.walk", "initiative") == [60, 11]


def test_replacing_is_for_the_same_choice_only():
    taken = features(
        ("weapon-specialization", "Axe"),
        ("weapon-specialization", "Bow"),
        ("improved-weapon-specialization", "axe"),
    )
    assert sorted(modifier.add for modifier in judged(features=taken).stat("damage_dice").situational) == [
        1,
        2,
    ]


@pytest.mark.parametrize(("rank", "total"), [(1, 3), (5, 7), (6, 9), (11, 15)])
def test_a_skill_gets_one_focus_bonus_by_its_tier(rank, total):
    taken = features(("skill-focus", "melee"), ("combat-skill-focus", "melee"))
    assert values(judged(skills={"bp": {"melee": rank}}, features=taken), "skill.melee") == [total]


def test_discipline_focus_is_a_focus_bonus():
    taken = features(("skill-focus", "force"), ("discipline-focus", "force"))
    assert values(judged(skills={"bp": {"force": 6}}, features=taken), "skill.force") == [9]


def test_situational_effects_stay_out_of_the_total_and_grow_with_rank_unless_once():
    found = judged(abilities={"charisma": 2}, features=features("attractive", "attractive", "rage", "rage"))
    assert values(found, "skill.bluff", "ability.strength") == [2, 0]
    assert [(modifier.add, modifier.when) for modifier in found.stat("skill.bluff").situational] == [
        (4, "looks matter")
    ]
    assert [modifier.add for modifier in found.stat("ability.strength").situational] == [2]


def test_effects_reach_groups_disciplines_and_several_picks():
    found = judged(
        occupation="adept",
        traits=[trait("mastery-of-a-discipline", "occupation", choice="energy")],
        features=features("scholar", ("aptitude", ["force", "order"])),
    )
    keys = (
        "skill.history",
        "skill.academics",
        "skill.elemental",
        "skill.force",
        "skill.order",
        "skill.energy",
    )
    assert values(found, *keys) == [2, 0, 2, 4, 2, 0]


def test_exoskeletons_scale_with_strength_and_only_the_best_counts():
    digon = judged(species="digon", abilities={"strength": 3}, traits=[trait("exoskeleton-heavy")])
    assert values(digon, "dr") == [24]
    assert values(judged(species="digon", abilities={"strength": -4}), "dr") == [0]


def test_disadvantage_levels_have_their_effects():
    taken = [
        {"id": "bodily-age", "bp": 10, "level": "Child", "choice": ["strength", "stamina"]},
        {"id": "unlucky", "bp": 6},
        {"id": "mental-issues", "bp": 9},
    ]
    keys = ("ability.strength", "toughness", "karma", "perception.social", "skill.alertness")
    assert values(judged(disadvantages=taken), *keys) == [-1, -1, -1, -4, -4]


def test_karma_debt_is_charisma_plus_one_and_never_negative():
    assert values(judged(abilities={"charisma": 2}), "karma_debt") == [3]
    assert values(judged(abilities={"charisma": -3}), "karma_debt") == [0]


def test_meta_skills_use_the_key_ability():
    taken = {"abilities": {"wisdom": 3}, "skills": {"bp": {"attune": 2}}}
    human = judged(**taken, key_ability="wisdom", features=features(("awakened", "mental")))
    assert values(human, "skill.attune", "perception.meta") == [5, 5]
    assert values(judged(**taken, species="alterian"), "skill.attune") == [3]


@pytest.mark.parametrize(
    ("species", "faction", "tech", "meta"),
    [
        ("human", "syndicate", 3, 2),
        ("android", "syndicate", 4, 2),
        ("android", "vajar", 1, 4),
        ("brae", "mekan", 3, 3),
        ("mondi", "draconian-order", 5, 5),
    ],
)
def test_tech_and_meta_level(species, faction, tech, meta):
    assert values(judged(species=species, faction=faction), "tech_level", "meta_level") == [tech, meta]


def test_type_and_traits_grant_features_once():
    held = [stack.first.entry.id for stack in judged(species="sefalin").build.stacks]
    assert "darksight" in held
    jorni = judged(species="jorni", traits=[trait("dragonkin", choice="insight")])
    assert [stack.first.granted_by for stack in jorni.profile.held("feature.low-light-vision")] == [
        "Dragonkin"
    ]
    assert len(judged(species="draconic").profile.held("feature.low-light-vision")[0].holdings) == 1

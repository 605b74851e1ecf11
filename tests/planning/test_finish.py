import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.model import BACKGROUNDS, Character
from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.planning.finish import finish
from tangent_builder.planning.finish.generate import random_character
from tangent_builder.planning.finish.tuning import tuning
from tangent_builder.planning.offers import is_playable
from tangent_builder.rulebook.schema.basics import Limits
from tangent_builder.rules import evaluate
from tests.strategies import BOOK, characters

CORE = core_campaign()


def finished(campaign=CORE, seed=0, **keys):
    return evaluate(finish(Character.model_validate(keys), campaign, seed), campaign)


def built(archetype, seed=1, campaign=CORE):
    return evaluate(random_character(seed, campaign, Character(archetype=archetype)), campaign)


def assert_usable(evaluation):
    """It owns a weapon for each weapon skill, and has what each feature that it paid for works on."""
    character, ranks = evaluation.character, evaluation.build.ranks
    weapons = [BOOK.items[taken.id].weapon for taken in character.items if BOOK.items[taken.id].weapon]
    trained = {"melee", "ranged", "ballistic", "energy", "heavy-weapons", "heavy-energy"} & set(+ranks)
    assert trained <= {weapon.skill for weapon in weapons}
    usable = {
        "burst-attack": any(weapon.autofire for weapon in weapons),
        "two-weapon-fighting": len(weapons) > 1,
        "soar": evaluation.stat("speed.fly").number,
        "companion": any(each.build for each in character.companions),
        "augmented": character.augmentations,
        "awakened": character.invocations,
        "combat-casting": character.invocations,
    }
    for held, price in evaluation.prices.of.items():
        if held.kind == "feature" and price.bp:
            assert usable.get(held.entry.id, True), held.entry.id
            helped = BOOK.skills_in(
                tuple(
                    e.to
                    for e in held.entry.effects
                    if e.to.startswith(("skill.", "group.")) and "$" not in e.to
                )
            )
            assert not helped or helped & set(+ranks), held.entry.id
            assert held.entry.id != "combat-specialist" or "defense" not in held.chosen


def assert_playable(evaluation, asked=()):
    ranks, profile = evaluation.build.ranks, evaluation.profile
    assert [fault for fault in evaluation.faults if fault.code not in asked] == []
    assert_usable(evaluation)
    assert evaluation.character.disadvantages
    assert evaluation.ledger.left == 0
    assert [pool.left for pool in evaluation.pools.values()] == [0, 0, 0, 0]
    assert ranks["defense"] >= 3 or "agility" in profile.non_abilities
    assert (
        any(ranks[owned.item.weapon.skill] for owned in profile.equipped if owned.item.weapon)
        or ranks["unarmed"]
    )
    assert not [skill for skill in +ranks if BOOK.skills[skill].ability in profile.non_abilities]
    assert not [fitting for fitting in evaluation.build.body.fittings if fitting.entry.wearable]
    for holding in evaluation.build.holdings:
        if holding.choice and holding.choice.kind == "skill" and not holding.granted_by:
            assert all(ranks[skill] for skill in holding.chosen)


def assert_kept(old, new):
    if isinstance(old, dict):
        for key, value in old.items():
            if value or key in new:
                assert_kept(value, new[key])
    elif isinstance(old, tuple):
        for was, now in zip(
            old, new[: len(old)] if isinstance(new, tuple) else (new,)[: len(old)], strict=True
        ):
            assert_kept(was, now)
    elif isinstance(old, int) and old >= 0:
        assert new >= old
    elif old:
        assert new == old


@pytest.mark.trial
def test_random_characters_are_legal_and_a_thousand_cover_every_playable_background():
    seen, seeds = set(), int(os.environ.get("TANGENT_SEEDS", "100"))
    bodies, kits = Counter(), set()
    for seed in range(seeds):
        character = random_character(seed)
        assert_playable(evaluate(character))
        bodies[character.vitality, character.health] += 1
        kits.add(frozenset(taken.id for taken in character.items))
        assert character.name
        assert character.description
        seen |= {(kind, character.background(kind)) for kind in BACKGROUNDS}
    assert max(bodies.values()) < seeds / 4
    assert len(kits) > seeds * 0.9
    tables = BOOK.backgrounds.items()
    playable = {
        (kind, entry.id) for kind, table in tables for entry in table.values() if is_playable(BOOK, entry)
    }
    assert seen == playable if seeds >= 1000 else len(seen) > len(playable) / 2 and seen <= playable


@pytest.mark.parametrize("archetype", BOOK.archetypes.values(), ids=lambda archetype: archetype.id)
@pytest.mark.trial
def test_every_archetype_is_playable_and_true_to_itself(archetype):
    evaluation = built(archetype.id)
    essentials, kit, character = archetype.priorities.essentials, archetype.kit, evaluation.character
    assert_playable(evaluation, ("gm-approval", "tech-level") if essentials else ())
    assert Counter(essentials) <= Counter(taken.id for taken in character.features)
    assert {taken.id for taken in character.items} & set(kit.weapons[0])
    assert evaluation.stat("armor.torso").number
    assert bool(kit.vehicles) == any(each.design for each in character.companions)
    assert not kit.companions or character.companions[0].build.form in kit.companions
    assert all(evaluation.build.ranks[skill] >= 4 for skill in archetype.skills)
    assert max(evaluation.character.abilities.get(name, 0) for name in archetype.primary) >= 3
    assert evaluation.character.vitality >= 2
    assert evaluation.character.health >= 2
    assert evaluation.character.invocations or not archetype.requires


@pytest.mark.parametrize("seed", range(3))
def test_the_shock_trooper_has_a_rifle_and_full_armor(seed):
    trooper = built("shock-trooper", seed)
    assert any("rifle" in taken.id for taken in trooper.character.items)
    assert min(trooper.stat(f"armor.{part}").number for part in ("head", "torso")) >= 15


def test_what_a_concept_is_about_is_left_out_where_it_is_banned():
    handler = built("beast-handler", campaign=replace(CORE, bans=frozenset({"feature.companion"})))
    assert (handler.faults, handler.character.companions) == ([], ())


def test_finishing_an_archetype_asks_nothing_of_the_gm_and_adds_no_disadvantage():
    evaluation = finished(archetype="demolisher")
    assert (evaluation.faults, evaluation.character.disadvantages) == ([], ())
    assert_usable(evaluation)


@pytest.mark.trial
@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    characters(), st.sets(st.sampled_from(BACKGROUNDS)), st.sampled_from([60, 150, 300]), st.integers(0, 9)
)
def test_finishing_keeps_every_choice_and_adds_no_fault(character, missing, budget, seed):
    campaign = replace(CORE, budget=budget)
    character = character.model_copy(update=dict.fromkeys(missing))
    result = finish(character, campaign, seed)
    before, after = evaluate(character, campaign), evaluate(result, campaign)
    # Ranks are kept, but may change pools where that saves BP, and take the pools' picks with them.
    payers = {"skills": True, "picks": {"faction", "occupation"}}
    assert_kept(character.model_dump(exclude=payers), result.model_dump(exclude=payers))
    assert_kept(dict(+before.build.ranks), after.build.ranks)
    faults = [Counter((fault.code, fault.subject) for fault in side.faults) for side in (before, after)]
    assert faults[1] <= faults[0]
    assert min(before.ledger.left, 0) <= after.ledger.left <= 0
    assert parse_character(dump_character(result), "file").skills == result.skills


@pytest.mark.trial
def test_a_seed_gives_the_same_bytes_in_every_process():
    script = (
        "from tangent_builder.planning.finish.generate import random_character\n"
        "for seed in range(12): print(random_character(seed).model_dump_json())"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": salt})
        for salt in ("1", "2")
    }
    assert len(outputs) == 1
    assert len(set(outputs.pop().splitlines())) == 12


@pytest.mark.parametrize("budget", [40, 100, 500])
def test_a_campaign_s_budget_limits_and_bans_hold(budget):
    limits = Limits(ability=2, vitality=40, health=35, rank=4, disadvantages=0)
    banned = frozenset({"skill.ballistic", "feature.dodge", "occupation.soldier"})
    campaign = replace(CORE, budget=budget, limits=limits, bans=banned, strict=True)
    for seed in range(5):
        evaluation = finished(campaign, seed)
        assert (evaluation.faults, evaluation.ledger.spent) == ([], budget)


def test_unknown_ids_stay_and_the_rest_is_finished():
    evaluation = finished(
        species="gone", features=[{"id": "lost"}], skills={"bp": {"nothing": 2}}, archetype="no"
    )
    assert [fault.code for fault in evaluation.faults] == ["unknown-id"] * 4
    assert evaluation.ledger.left == 0


def test_what_a_chosen_feature_needs_is_bought():
    evaluation = finished(features=[{"id": "mobility"}, {"id": "skill-focus"}])
    assert evaluation.faults == []
    assert evaluation.profile.held("feature.dodge")


def test_the_chosen_weapon_skill_gets_its_ability_and_a_weapon():
    evaluation = finished(skills={"bp": {"melee": 3}})
    assert evaluation.build.ranks["melee"] == 6
    assert evaluation.character.abilities["strength"] >= 2
    assert "melee" in [owned.item.weapon.skill for owned in evaluation.profile.equipped if owned.item.weapon]


def test_an_augmentation_credit_is_spent():
    assert finished(features=[{"id": "augmented"}], faction="syndicate").ledger.augmentation_credit_left == 0


def test_a_finished_character_is_left_alone():
    for seed in range(10):
        character = random_character(seed)
        assert finish(character, CORE, 5) == character


def test_the_tuning_names_only_what_the_book_has():
    taste = tuning()
    suited = [skill for skills in taste.suits.values() for skill in skills]
    assert {taste.defense, *taste.staples, *taste.weapons, *suited} <= set(BOOK.skills)
    assert {*taste.spare_weapons, *taste.spare_gear, *taste.gifts} <= set(BOOK.items)
    perks = {entry for table in BOOK.perks.values() for entry in table}
    assert {
        *taste.suits,
        *taste.shunned,
        *taste.weapon_choices,
        *taste.words,
        *taste.for_two_weapons,
        *taste.for_weapon_skills,
        *taste.for_casters,
    } <= perks

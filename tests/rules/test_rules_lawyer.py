"""Whatever a rules lawyer finds is either not Legal or is put before the GM.

TANGENT_LAWYER sets the number of searches, and makes each one longer.
"""

import os
from itertools import product
from random import Random

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character import edits
from tangent_builder.character.advancement import FixedAtCreation
from tangent_builder.character.model import TakenItem
from tangent_builder.dice.dice import Dice
from tangent_builder.planning.offers import (
    Offer,
    augmentation_offers,
    disadvantage_offers,
    feature_offers,
    trait_offers,
)
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rules import evaluate
from tangent_builder.rules.awards import add_award
from tests.lawyer import BOOK, MEASURES, STEPS, Lawyer, spellings
from tests.support import features, judged, plain

SEARCHES = int(os.environ.get("TANGENT_LAWYER", "0"))
SEEDS = range(SEARCHES or 1)
THRESHOLDS = {"dr": 30, "defense": 22, "strike": 25, "damage": 40}
SOLDIER = {"origin": "militaristic", "faction": "mercenary", "occupation": "soldier"}


def at_the_table(evaluation):
    """The four numbers as Play has them, which does not go through the judge."""
    table = CharacterInPlay(evaluation)
    target, attacks = table.target, table.fighter.attacks
    rolls = [Dice.parse(attack.damage_text, most=None) for attack in attacks]
    return {
        "dr": sum(each.dr for each in target.layers if "torso" in each.locations and not each.against),
        "defense": max(target.defense or 0, target.parry or 0),
        "strike": max((attack.actions[0] for attack in attacks if not attack.save), default=0),
        "damage": max((r.flat + sum(n * (sides + 1) / 2 for n, sides in r.groups) for r in rolls), default=0),
    }


@pytest.mark.trial
@pytest.mark.parametrize(("measure", "seed"), list(product(MEASURES, SEEDS)))
def test_every_legal_character_on_the_way_to_the_highest_number_is_reported(measure, seed):
    """A climb that stays below the threshold shows nothing, so another follows it."""
    for attempt in range(10):
        lawyer = Lawyer(measure, seed + 1_000 * attempt)
        for evaluation in lawyer.climb(STEPS if SEARCHES else 150):
            noted = {finding.subject for finding in evaluation.findings if finding.code == "outlier"}
            over = {name for name, number in at_the_table(evaluation).items() if number > THRESHOLDS[name]}
            assert over <= noted, evaluation.character.model_dump_json(exclude_defaults=True)
        if lawyer.best > THRESHOLDS[measure]:
            return
    pytest.fail("No climb got past the threshold.")


def everything_on_offer(start):
    traits = (offer for kind in ("species", "origin", "occupation") for offer in trait_offers(start, kind))
    for offer in (*feature_offers(start), *traits, *augmentation_offers(start)):
        yield offer.entry, offer.take(offer.suggested_picks or ("something",) * bool(offer.entry.choice))


def free_picks(evaluation):
    return sum(evaluation.prices.left.values()) + evaluation.ledger.augmentation_credit_left


@pytest.mark.parametrize("species", ["human", "cyberform", "scrap"][: 3 if SEARCHES else 1])
def test_what_costs_no_bp_and_no_free_pick_is_within_the_characters_means(species):
    start, free = judged(species=species, **SOLDIER), []
    for entry, edit in everything_on_offer(start):
        after = start.of(edit(start.character))
        if after.ledger.left >= start.ledger.left and free_picks(after) >= free_picks(start):
            free += [entry] * (after.verdict == "legal")
    # A soldier's Wealth is 1, and 2 more for Tech Level 3.
    assert [entry.id for entry in free if getattr(entry, "cr", None) is None or entry.cr > 3] == []


def test_no_quantity_rank_or_upgrade_gets_an_item_past_its_price():
    start = judged(**SOLDIER, skills={"bp": {"melee": 1, "ranged": 1, "ballistic": 1}})
    # Wealth is 1 + 2 for Tech Level + 1 for a skill, and the kit goes to CR 15.
    dice, legal = Random(0), 0
    for item, _ in product(BOOK.items.values(), range(1 + 2 * SEARCHES)):
        rank, count = dice.choice((1, 1, 1, -3, 0, 5)), dice.choice((1, 1, 0, 2, 9999))
        upgrade = BOOK.upgrades.get(dice.choice([*BOOK.upgrades, *[""] * 30]))
        choice = "melee" if item.choice else None
        taken = TakenItem(
            id=item.id, rank=rank, quantity=count, upgrade=upgrade and upgrade.id, choice=choice
        )
        after = start.of(edits.append("items", taken)(start.character))
        if after.verdict != "legal" or item.innate:
            continue
        legal += 1
        if count:
            price = item.cr + item.cr_per_rank * (rank - 1) + (upgrade.add_cr if upgrade else 0)
            assert rank >= 1, taken
            assert price <= (15 if count == 1 else 4), taken
        else:
            assert (after.stats, after.attacks) == (start.stats, start.attacks), taken
    assert legal > 20


BARGAIN_HUNTERS = [
    {"faction": "entari-combine", "occupation": "merchant"},
    {"species": "cyberform", "faction": "corporate", "occupation": "citizen"},
    {"species": "gen-e", "faction": "hive-mind", "occupation": "drifter"},
]


@pytest.mark.parametrize("keys", BARGAIN_HUNTERS[: 3 if SEARCHES else 1])
def test_no_disadvantage_that_is_only_a_number_can_be_bought_back_at_a_profit(keys):
    """The free picks are used up first, since they are as free without the disadvantage."""
    start, tried = judged(**keys, features=features(*["benefit-wealth"] * 3)), 0
    cures = list(everything_on_offer(start))
    for offer in disadvantage_offers(start):
        for level in (
            offer.entry.levels if offer.entry.id in ("poor", "unlucky", "technologically-impaired") else ()
        ):
            stat, worse = level.effects[0].to, offer.take((), level)(start.character)
            ways = [edit for entry, edit in cures if any(effect.to == stat for effect in entry.effects)]
            ways += [lambda c: edits.put(("extra_tech_levels",), c.extra_tech_levels + 1)(c)]
            for edit, times in product(ways, range(1, 7)):
                after = start.of(edits.combine(*[edit] * times)(worse))
                undone = after.stat(stat).number >= start.stat(stat).number
                if (
                    undone
                    and free_picks(after) >= free_picks(start)
                    and after.ledger.left > start.ledger.left
                ):
                    tried += 1
                    assert after.verdict != "legal", (offer.entry.id, level.name, after.character.features)
    assert tried


def test_a_second_spelling_of_a_weapon_adds_nothing():
    def best(*taken):
        found = judged(
            **SOLDIER, skills={"bp": {"ballistic": 11}}, items=[{"id": "medium-rifle"}], features=taken
        )
        rifle = found.attacks[0]
        return rifle.strike.value, rifle.damage_text, rifle.weapon.penetration

    chain, names = ("weapon-focus", "weapon-specialization"), spellings("Medium Rifle")
    assert best(*features(*product(chain, names))) == (12, "3d8+11", 1)
    for improved in names:
        more = features(*product(chain, names), ("improved-weapon-specialization", improved))
        assert best(*more) == (12, "4d8+11", 1)


def _award_edit(dice, now):
    character = now.character
    lists = ("features", "disadvantages", "augmentations", "traits")
    held = [(key, index) for key in lists for index in range(len(getattr(character, key)))]
    skill, ability = dice.choice(("defense", "melee")), dice.choice(("agility", "stamina"))
    return dice.choice(
        [
            edits.set_ranks("bp", skill, character.skills.bp.get(skill, 0) + dice.choice((1, 1, 2, -1))),
            edits.set_ability(ability, character.abilities.get(ability, 0) + dice.choice((1, -1))),
            edits.add_augmentation(dice.choice(("synth-leg", "nerve-hardwire", "bionic-enhancement"))),
            edits.add_disadvantage("disability", 6, None, [dice.choice(("arm", "leg"))]),
            edits.add_disadvantage("secret", 9, None, [f"number {dice.random()}"]),
            Offer(now, BOOK.features["karmic-blessing"], "features").take(),
            *[edits.remove(dice.choice(held))] * 3,
        ]
    )


@pytest.mark.parametrize("seed", range(10 * SEARCHES or 6))
def test_awards_give_their_points_and_a_step_each_and_no_more(seed):
    """Even if the GM confirms every award and approves all else that is asked."""
    dice = Random(seed)
    lame = [{"id": "disability", "bp": 6, "choice": "leg"}, {"id": "secret", "bp": 3, "choice": "spy"}]
    fitted = [{"id": "synth-leg"}] * (seed % 2)
    start = evaluate(
        plain(
            species="cyberform",
            features=features("dodge"),
            abilities={"agility": 1},
            disadvantages=lame,
            augmentations=fitted,
        )
    )
    now, steps, points = start, 0, 0
    for _ in range(6):
        award = dice.choice((0, 0, 2, 5))
        now = evaluate(add_award(award)(now.record), core_campaign())
        steps, points = steps + (award > 0), points + award
        for _ in range(10):
            after = now.of(_award_edit(dice, now)(now.character))
            try:
                now = now if after.verdict == "illegal" else evaluate(after.record)
            except FixedAtCreation:
                continue
            assert now.ledger.budget <= start.ledger.budget + points
            assert now.ledger.spent >= start.ledger.spent
            for key in ("ability.agility", "ability.stamina", "karma"):
                assert now.stat(key).number - start.stat(key).number <= steps
            assert max((now.build.ranks - start.build.ranks).values(), default=0) <= steps

"""Rulings N1 and N2. Every figure is the book's, or worked by hand from its tier table."""

from itertools import cycle

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.npc import Npc
from tangent_builder.combat.fighter.fighter import scenario_for, side
from tangent_builder.combat.odds.duel import duel
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.harm import take_blow
from tangent_builder.play.state import FRESH, SavedCondition
from tangent_builder.rules import evaluate_npc

BOOK = core_campaign().book
PIRATE = {"tier": 3, "role": "ranged-dps", "species": "human", "items": [{"id": "medium-rifle"}]}
RIFLE = "attack.item.medium-rifle"


def npc(base=(), **keys):
    return CharacterInPlay(evaluate_npc(Npc.model_validate(dict(base) | keys)))


def pools(each):
    return {key: gauge.full for key, gauge in each.pools.items()}


def numbers(each, *keys):
    return [each.stat(key).value for key in keys]


def armor(each):
    return {each.stat(f"armor.{part}").value for part in BOOK.body_parts}


def main_attack(each):
    return each.attacks[0].actions, each.attacks[0].damage_text


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"tier": 0, "grade": "standard"}, {"vitality": 30, "health": 30}),
        ({"tier": 5}, {"vitality": 55, "health": 55}),
        ({"tier": 3, "grade": "boss"}, {"vitality": 90, "health": 90}),
        ({"tier": 3, "chassis": "synthetic"}, {"structure": 90}),
        ({"tier": 3, "species": "android"}, {"structure": 90}),
        ({"tier": 3, "form": "rotor-drone"}, {"structure": 35}),  # 2 x 22 when Tiny, less a fifth.
        ({"tier": 3, "chassis": "metaphysical"}, {"health": 45}),
        ({"tier": 4, "size": "small", "grade": "boss"}, {"vitality": 66, "health": 66}),
        ({"tier": 3, "species": "graa"}, {"vitality": 90, "health": 90}),
        ({"tier": 2}, {"health": 1}),
        ({"tier": 3, "grade": "minion", "size": "huge", "chassis": "synthetic"}, {"structure": 1}),
        ({"tier": 10}, {"vitality": 80, "health": 80}),
        ({"tier": 17}, {"vitality": 345, "health": 345}),
    ],
)
def test_pools_follow_tier_size_and_grade(keys, expected):
    assert pools(npc(keys, role="tank")) == expected


@pytest.mark.parametrize(
    ("tier", "role", "strikes", "defense", "dr", "save"),
    [(0, "tank", (3,), 5, 0, 2), (5, "tank", (7,), 12, 12, 6), (3, "brute", (9, 4), 5, 8, 4)],
)
def test_the_worked_examples_roll_as_characters_do(tier, role, strikes, defense, dr, save):
    each = npc(tier=tier, role=role)
    assert (each.attacks[0].actions, each.target.defense, armor(each)) == (strikes, defense, {dr})
    assert numbers(each, "check.fortitude", "initiative", "speed.walk", "wealth") == [save, save, 30, tier]


def test_the_picked_skill_follows_the_weapon():
    assert main_attack(npc(PIRATE)) == ((9, 4), "2d8+9")
    laser = npc(PIRATE, items=[{"id": "sword"}, {"id": "medium-laser-rifle"}]).evaluation.build.ranks
    assert [laser[skill] for skill in ("energy", "melee", "ballistic")] == [8, 4, 0]
    assert main_attack(npc(tier=3, role="brute", form="predator")) == ((10, 5), "1d6+10")


def test_worn_armor_replaces_the_tiers_dr_and_a_hide_counts_towards_it():
    assert armor(npc(PIRATE, items=[{"id": "armored-vest"}])) == {0, 10}
    assert armor(npc(PIRATE, items=[{"id": "armored-vest", "equipped": False}])) == {8}
    assert [armor(npc(tier=tier, form="heavy-beast")) for tier in (0, 3)] == [{2}, {8}]


def test_a_caster_attacks_with_its_invocations():
    # Attune 10 and Intellect 2. One die for stage 1 and two for its rank; Elemental 5 is its precision.
    assert main_attack(npc(tier=5, role="combative-meta-user")) == ((12, 7), "3d6+7")


def test_a_minion_drops_when_one_point_passes_its_armor():
    minion = npc(tier=3, grade="minion")
    for nonlethal in (False, True):
        hits = (take_blow(minion, Blow(amount, nonlethal=nonlethal), Rolls()) for amount in (8, 9))
        assert [minion.at(hit.state).alive for hit in hits] == [True, False]
    # Defense 5 and DR 8 take off 13, so 14 drops it on any hit but a fumble.
    gunner = npc(PIRATE, overrides={f"{RIFLE}.damage": 14, f"{RIFLE}.actions": 1}).fighter
    mine, theirs = (
        side(gunner, gunner.attacks[0], minion.fighter),
        side(minion.fighter, minion.attacks[0], gunner),
    )
    down = duel(BOOK, mine, theirs._replace(actions=0), rounds=1).second_down[0]
    assert down == pytest.approx(1 - odds(BOOK, mine.attack).damage.chances[0])
    assert down > 0.6


def test_an_override_flows_to_what_rests_on_it():
    each = npc(PIRATE, overrides={"ability.agility": 5, "rank.ballistic": 11, "speed.walk": 60})
    assert numbers(each, "defense", "initiative", "speed.swim") == [9, 12, 30]
    assert main_attack(each) == ((16, 11, 6), "2d8+16")
    assert npc(PIRATE, overrides={"check.reflex": 9}).fighter.initiative == 9
    assert pools(npc(PIRATE, species="android", overrides={"health": 5})) == {"structure": 50}
    assert pools(npc(PIRATE, tier=1, overrides={"vitality": 5, "health": 9})) == {"vitality": 5, "health": 9}
    assert armor(npc(PIRATE, items=[{"id": "armored-vest"}], overrides={"dr": 3})) == {3}


def test_an_overridden_attack_is_the_one_that_the_odds_use():
    overrides = {f"{RIFLE}.strike": 20, f"{RIFLE}.damage": "3d4+2", f"{RIFLE}.actions": 3}
    each = npc(PIRATE, size="large", overrides=overrides)
    assert main_attack(each) == ((20, 15, 10), "3d4+2")
    scenario = scenario_for(each.attacks[0], npc(tier=0).target)
    attacker = scenario.attacker
    assert (scenario.weapon.dice, scenario.weapon.scales, attacker.actions) == ("3d4", False, 3)
    assert attacker.ability + attacker.precision + attacker.damage_bonus == 2
    mage = npc(role="combative-meta-user", overrides={"attack.invocation.burst.save_cr": 30})
    assert mage.attack("invocation.burst").save_crs == (30, 25)


def test_stances_and_conditions_still_change_an_overridden_number():
    overrides = {
        "defense": 10,
        "speed.walk": 60,
        "attack.item.maul.strike": 3,
        "attack.item.maul.damage": "d6",
    }
    brute = npc(role="brute", overrides=overrides)
    raging = brute.switched(["feature.rage"])
    assert (raging.target.defense, main_attack(raging)) == (8, ((5, 0), "1d6+2"))
    assert brute.at(FRESH.changed(conditions=(SavedCondition(id="slowed"),))).stat("speed.walk").value == 30


@pytest.mark.parametrize(
    ("keys", "path", "said"),
    [
        ({"role": "snipr"}, ("role",), '"sniper"'),
        ({"grade": "bos"}, ("grade",), '"boss"'),
        ({"species": "humn"}, ("species",), '"human"'),
        ({"form": "predatr"}, ("form",), '"predator"'),
        ({"items": [{"id": "medium-rifel"}]}, ("items", 0), '"medium-rifle"'),
        ({"invocations": ["blastt"]}, ("invocations", 0), '"blast"'),
        ({"teir": 5}, ("teir",), '"tier"'),
        ({"overrides": {"agility": 3}}, ("overrides", "agility"), '"ability.agility"'),
        ({"overrides": {"strike": 3}}, ("overrides", "strike"), f'"{RIFLE}.strike"'),
        ({"overrides": {"health": 0}}, ("overrides", "health"), "from 1 to 9,999, not 0"),
        ({"overrides": {"dr": "lots"}}, ("overrides", "dr"), 'not "lots"'),
        ({"overrides": {f"{RIFLE}.damage": "2d"}}, ("overrides", f"{RIFLE}.damage"), "2d6+1"),
    ],
)
def test_what_cannot_be_used_is_one_fault_and_the_npc_still_fights(keys, path, said):
    each = npc(PIRATE, **keys)
    (fault,) = each.evaluation.faults
    assert fault.place == path
    assert said in fault.message
    assert each.fighter.attacks


@pytest.mark.parametrize("nonlethal", [False, True])
def test_a_minion_that_drops_is_down_and_not_dead(nonlethal):
    minion = npc(PIRATE, grade="minion")
    after = minion.at(take_blow(minion, Blow(9, nonlethal=nonlethal), Rolls()).state)
    assert (after.life.value, after.can_act) == ("Down", False)


def test_a_bodiless_mind_fights_through_a_drone():
    """Agility 2 for the tier and rank 10, and 2 for being Small."""
    mind = npc(tier=5, role="ranged-dps", species="intellect-construct")
    assert (mind.fighter.attacks[0].actions[0], mind.target.defense) == (14, 7)
    assert not npc(tier=5, species="intellect-construct", items=[]).fighter.attacks


def test_every_species_can_fight_and_every_role_too():
    roles = cycle(BOOK.npc_roles)
    made = {key: npc(tier=len(key), role=next(roles), species=key) for key in BOOK.species}
    assert [key for key, each in made.items() if not (each.fighter.attacks and each.target.defenses)] == []

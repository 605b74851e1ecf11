from random import Random

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.npc import Npc
from tangent_builder.planning import npcs
from tangent_builder.reports.npcs.stat_block import stat_block
from tangent_builder.rules import evaluate_npc

CAMPAIGN = core_campaign()
BOOK = CAMPAIGN.book


def gear(**keys):
    return [each.id for each in npcs.fitting_gear(Npc(**keys), BOOK)]


def test_gear_fits_the_tier_the_role_and_the_species():
    assert [gear(tier=tier, role="ranged-dps", species="human") for tier in (0, 3, 20)] == [
        ["light-rifle"],
        ["medium-rifle"],
        ["heavy-laser-rifle"],
    ]
    assert gear(tier=20, role="ranged-dps", species="truldan") == ["crossbow"]
    assert gear(tier=3, role="technician", chassis="synthetic") == ["medium-pistol"]
    assert gear(tier=3, role="brute", form="predator") == []


@pytest.mark.parametrize("role", [None, *BOOK.npc_roles])
def test_every_role_comes_out_armed(role):
    for tier, body in ((0, {"species": "human"}), (20, {"species": "mekan"}), (7, {"form": "ooze"})):
        evaluation = evaluate_npc(Npc(tier=tier, role=role, **body))
        best = evaluation.attacks[0]
        assert best.rank > 0 and best.dice
        assert not best.key.startswith("innate.")
        assert stat_block(evaluation).problems == ()


def test_the_stock_npcs_have_no_faults_and_keep_the_ids_of_the_stock_opponents():
    for key in BOOK.stock_npcs:
        block = stat_block(evaluate_npc(npcs.stock_npc(BOOK, key)))
        assert (key, block.problems, bool(block.attacks)) == (key, (), True)
    stored = {"street-thug", "security-guard", "duelist", "soldier", "shielded-elite", "huge-beast"}
    assert stored <= BOOK.stock_npcs.keys()


def test_a_stat_block():
    boss = npcs.stock_npc(BOOK, "pirate-boss").model_copy(update={"story": {"quirk": "Hums"}})
    block = stat_block(evaluate_npc(npcs.with_override(boss, "dr", 9)))
    assert block.headline == "Tier 5 boss · Human · Melee DPS"
    assert [str(line) for line in (*block.pools, *block.defenses, *block.skills, *block.story)] == [
        *("Vitality 110", "Health 110", "Defense +7", "Parry +12", "DR 9", "Toughness 2", "Initiative +6"),
        *("Walk 30 ft", "Acrobatics +7", "Alertness +9", "Quirk Hums"),
    ]
    assert [line.key for line in block.defenses if line.overridden] == ["dr"]
    assert [each[1:4] for each in block.attacks] == [
        ("Serrated Sword", "+12 / +7", "3d6+12 slashing"),
        ("Heavy Pistol", "+7", "2d8+7 piercing"),
    ]
    assert [line.label for line in block.features] == ["Boss", "Sneak Attack"]


def test_a_usual_number_follows_the_other_overrides():
    npc = Npc(role="ranged-dps", overrides={"ability.agility": 4, "defense": 20})
    found = {each.key: each[1:5] for each in npcs.overridable_numbers(npc, CAMPAIGN)}
    assert found["ability.agility"] == ("Agility", "Abilities", 1, 4)
    assert found["defense"] == ("Defense", "Defenses", 8, 20)
    assert found["attack.item.medium-rifle.damage"] == ("Medium Rifle damage", "Attacks", "2d8+12", None)
    with pytest.raises(ValueError, match="from 1 to 10"):
        npcs.with_override(npc, "attack.item.medium-rifle.actions", 0)


def test_every_listed_number_can_be_set_at_once():
    npc = Npc(role="combative-meta-user", species="human")
    listed = npcs.overridable_numbers(npc, CAMPAIGN)
    wanted = {each.key: "2d4+1" if each.is_dice else 7 for each in listed if not each.minor}
    evaluation = evaluate_npc(npc.model_copy(update={"overrides": wanted}))
    block = stat_block(evaluation)
    lines = (*block.abilities, *block.pools, *block.defenses, *block.saves)
    assert {line.text.lstrip("+").split()[0] for line in lines} == {"7"}
    for each in block.attacks:
        assert each.strikes.startswith(("+7 / +2 /", "CR 7 / CR 2 /")) and each.strikes.count("/") == 6
        assert each.damage.startswith("2d4+1 ")
    assert block.problems == ()


def test_a_new_tier_keeps_the_grade_and_the_gms_changes():
    npc = Npc(tier=3, role="ranged-dps", overrides={"health": 50, "speed.walk": 40})
    lower = npcs.retiered(npc, 1, CAMPAIGN)
    assert (lower.grade, lower.items, lower.overrides) == ("standard", None, {"health": 40, "speed.walk": 40})
    tuned = npcs.retiered(npcs.with_override(npc, "attack.item.medium-rifle.damage", "1d6+1"), 99, CAMPAIGN)
    # The rifle's bonus goes from 1 + 8 to 10 + 30.
    assert (tuned.tier, tuned.overrides["attack.item.medium-rifle.damage"]) == (20, "1d6+32")
    assert evaluate_npc(tuned).faults == []


def test_a_seed_gives_the_same_name_and_story_and_they_suit_the_npc():
    robot, boss = npcs.stock_npc(BOOK, "guard-robot"), npcs.stock_npc(BOOK, "pirate-boss")
    names = [npcs.rolled_name(boss, BOOK, Random(seed)) for seed in (1, 1, 2)]
    assert names[0] == names[1] != names[2]
    assert npcs.rolled_name(robot, BOOK, Random(1)).split("-")[1].isdigit()
    assert list(npcs.rolled_story(robot, BOOK, Random(1))) == ["orders"]
    assert {"leading-personas", "drive"} <= npcs.rolled_story(boss, BOOK, Random(1)).keys()

"""Attacks from what is equipped or grown, worked by hand."""

import pytest

from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rules import evaluate
from tangent_builder.rules.stats.attacks.listing import attacks
from tests.sheet.characters import CASTER, FLYER, SOLDIER
from tests.support import features, plain


def of(character):
    return {attack.name: attack for attack in attacks(evaluate(character).profile)}


def holding(*items, **keys):
    return of(plain(items=[{"id": item} if isinstance(item, str) else item for item in items], **keys))


def with_traits(*ids, **keys):
    return of(plain(traits=[{"id": trait, "from": "species"} for trait in ids], **keys))


def test_an_attack_carries_the_parts_of_a_scenario():
    rifle, bow, spell = of(SOLDIER)["Medium Rifle"], of(FLYER)["Bow"], of(CASTER)["Corrosion"]
    assert (rifle.ability.value, rifle.rank, rifle.strike_bonus, rifle.damage_bonus) == (3, 11, 1, 0)
    assert (rifle.weapon.kind, rifle.weapon.penetration, rifle.weapon.capacity) == ("ballistic", 1, 40)
    assert (str(bow.unsized_dice), str(bow.dice), bow.strike_bonus, bow.actions) == ("1d8", "2d8", 0, (5,))
    assert not bow.weapon.point_blank
    assert (spell.ability.value, spell.rank, spell.precision, spell.strike_bonus) == (3, 6, 4, 0)


def test_only_what_is_equipped_attacks_and_two_alike_are_one():
    character = plain(items=[{"id": "axe"}, {"id": "axe"}, {"id": "mace", "equipped": False}])
    assert [attack.name for attack in attacks(evaluate(character).profile)] == ["Axe", "Fists"]


def test_a_weapon_takes_the_place_of_its_skills_blank_row():
    assert list(holding("axe", skills={"bp": {"melee": 2, "energy": 1}})) == ["Axe", "Energy", "Fists"]


def test_a_thrown_weapon_uses_the_ranged_skill():
    spear = holding("spear", abilities={"agility": 1}, skills={"bp": {"ranged": 2}})["Spear, thrown"]
    assert (spear.actions, spear.damage_text, spear.range_text) == ((3,), "2d6+3", "20 ft")
    assert spear.bands[0].id == "short"


def test_a_launcher_fires_the_grenades_owned():
    assert holding("grenade-launcher")["Grenade Launcher"].damage_text == "_____ +0"
    found = holding("grenade-launcher", {"id": "fragmentation-grenade", "equipped": False})
    shot = found["Grenade Launcher: Fragmentation Grenade"]
    assert (shot.skill.id, str(shot.dice), shot.weapon.range, len(found)) == ("heavy-weapons", "5d6", 100, 2)


@pytest.mark.parametrize(
    ("upgrade", "size", "dice"),
    [
        ("mono", "medium", "2d6+2"),
        ("mono", "large", "4d6+4"),
        ("serrated", "large", "6d6"),
        ("warp", "medium", "2d10"),
        ("warp", "small", "2d8"),
        ("solid-energy", "medium", "4d6"),
    ],
)
def test_upgrades_change_the_dice_before_size_does(upgrade, size, dice):
    sword, *_ = holding({"id": "sword", "upgrade": upgrade}, size=size).values()
    assert str(sword.dice) == dice


def test_a_custom_weapon_scales_like_any_other():
    made = {"kind": "weapon", "skill": "energy", "weapon_kind": "energy", "dice": "999D6 + 1", "range": 10}
    ray = holding({"name": "Ray", "custom": made}, size="mega-colossal")["Ray"]
    assert (str(ray.dice), ray.weapon.range) == ("319680d6+1", 3200)


@pytest.mark.parametrize(
    ("text", "named"),
    [("sword", {"Sword"}), ("Rifles", {"Light Rifle"}), ("knives", {"Knife", "Knife, thrown"}), ("?", set())],
)
def test_weapon_focus_counts_only_in_the_weapon_that_it_names(text, named):
    found = holding("sword", "great-sword", "light-rifle", "knife", features=features(("weapon-focus", text)))
    assert {name for name, attack in found.items() if attack.actions == (1,)} == named
    assert not any(attack.situational for attack in found.values())


def test_a_greater_specialization_replaces_the_lesser_and_a_specialist_steps_the_die():
    taken = features(
        ("weapon-specialization", "Axe"),
        ("improved-weapon-specialization", "axe"),
        ("combat-specialist", "melee"),
    )
    found = holding("axe", "mace", "bow", features=taken)
    assert [str(found[name].dice) for name in ("Axe", "Mace", "Bow")] == ["4d8", "2d6", "1d8"]


def test_natural_weapons_grow_by_rank_and_give_way_to_a_variant():
    twice = features("natural-weapons", "natural-weapons")
    assert str(of(plain(features=twice))["Natural Weapons"].dice) == "1d8"
    found = with_traits("claws-and-fangs", features=twice[:1], abilities={"strength": 4})
    assert (list(found), str(found["Claws and Fangs"].dice)) == (["Claws and Fangs", "Fists"], "3d6")


def test_brutal_blows_are_lethal_and_count_strength_twice():
    fists = with_traits("brutal", abilities={"strength": 3})["Fists"]
    assert (fists.damage_text, fists.weapon.nonlethal, fists.damage_bonus) == ("1d6+6", False, 3)


def test_rocks_and_breath_rest_on_strength():
    rock = with_traits("rock-throwing", size="large", abilities={"strength": 1})["Rock Throwing"]
    assert (rock.actions, rock.damage_text, rock.weapon.range) == ((3 - 2,), "4d6+4", 120)
    for strength, dice in ((3, "3d8"), (-1, "1d8")):
        assert (
            str(with_traits("dragon-breath", abilities={"strength": strength})["Dragon Breath"].dice) == dice
        )


def test_a_special_ability_attacks_with_its_own_rank():
    taken = {"features": features(("special-ability", "Corrosion")), "special_abilities": {"Corrosion": 5}}
    attack = of(plain(abilities={"wisdom": 2}, **taken))["Corrosion"]
    assert (attack.actions, attack.damage_text, attack.ability.name) == ((8, 3), "4d6+8", "Wisdom")


def test_every_weapon_and_damaging_invocation_is_an_attack():
    book = core_rulebook()
    armed = [entry for entry in (*book.items.values(), *book.augmentations.values()) if entry.weapon]
    found = of(
        plain(
            items=[{"id": entry.id} for entry in armed if entry.id in book.items],
            augmentations=[{"id": entry.id} for entry in armed if entry.id in book.augmentations],
            invocations=dict.fromkeys(book.invocations, 1),
        )
    )
    harmful = [
        entry for entry in book.invocations.values() if entry.damage and entry.id != "dream-manipulation"
    ]
    named = {name.partition(":")[0] for name in found}
    assert {entry.name for entry in (*armed, *harmful)} <= named

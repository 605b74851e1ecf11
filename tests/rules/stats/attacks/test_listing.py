from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rules.stats.attacks.listing import attacks, defenses, parries
from tests.support import features, judged


def profile(skills=None, **keys):
    return judged(skills={"bp": skills or {}}, **keys).profile


def by_name(skills=None, **keys):
    return {attack.name: attack for attack in attacks(profile(skills, **keys))}


def test_anyone_can_attack_unarmed():
    (attack,) = attacks(profile(abilities={"strength": 2}))
    assert (attack.name, attack.actions, str(attack.dice), attack.damage.value) == ("Fists", (2,), "1d6", 2)


def test_trained_combat_skills_attack_best_first_and_defense_does_not():
    assert list(by_name({"defense": 9, "melee": 2, "energy": 7, "stealth": 5})) == [
        "Energy",
        "Melee",
        "Fists",
    ]


def test_every_combat_skill_but_defense_has_a_range():
    combat = core_rulebook().skills_in(("group.combat",))
    assert {attack.skill.id for attack in attacks(profile(dict.fromkeys(combat, 1)))} == combat - {"defense"}


def test_each_tier_adds_an_action_at_5_less():
    actions = [by_name({"ballistic": rank})["Ballistic"].actions for rank in (5, 6, 11)]
    assert actions == [(5,), (6, 1), (11, 6, 1)]


def test_focus_adds_to_the_strike_but_gives_no_action_and_no_damage():
    attack = by_name({"energy": 5}, abilities={"agility": 1}, features=features(("skill-focus", "energy")))[
        "Energy"
    ]
    assert (attack.actions, attack.damage.value) == ((8,), 6)


def test_a_situational_bonus_is_not_in_the_strike():
    attack = by_name({"melee": 3}, features=features(("weapon-focus", "Axe")))["Melee"]
    assert attack.actions == (3,)
    assert [modifier.add for modifier in attack.strike.situational] == [1]


def test_another_ability_is_offered_only_where_it_does_better():
    nimble = by_name({"melee": 4}, abilities={"strength": 1, "agility": 3})
    assert (nimble["Melee"].actions, nimble["Melee (Agility)"].actions) == ((5,), (7,))
    assert list(by_name({"melee": 4}, abilities={"strength": 3, "agility": 3})) == ["Melee", "Fists"]


def test_only_light_and_natural_weapons_use_agility_and_each_has_one_attack():
    claw = {"name": "Claw", "custom": {"kind": "weapon", "dice": "1d4", "light": True}, "equipped": True}
    items = [{"id": "sword", "equipped": True}, {"id": "dagger", "equipped": True}, claw]
    found = by_name({"melee": 4}, abilities={"strength": 1, "agility": 3}, items=items)
    firsts = {name: attack.actions[0] for name, attack in found.items() if attack.weapon.kind == "melee"}
    assert firsts == {"Sword": 4 + 1, "Dagger": 4 + 3, "Claw": 4 + 3, "Fists": 3}
    assert "uses Agility" in found["Dagger"].notes


def test_a_non_ability_leaves_only_the_other_ability():
    found = by_name(non_abilities=["strength"], abilities={"agility": -1})
    assert found["Fists"].actions == (-1,)
    assert defenses(profile(non_abilities=["agility"])) == ()


def test_size_counts_once_in_the_strike_and_not_in_the_damage():
    species = next(
        species
        for species in core_rulebook().species.values()
        if species.size == "large" and "agility" not in species.abilities
    )
    found = by_name({"energy": 5}, species=species.id, abilities={"agility": 3})
    assert (found["Energy"].actions, found["Energy"].damage.value) == ((3 + 5 - 2,), 3 + 5)
    assert str(found["Fists"].dice) == "2d6"


def test_only_guns_have_point_blank_and_only_blows_have_melee():
    found = by_name({"ranged": 1, "ballistic": 1})
    assert [strike.bonus for strike in found["Ballistic"].strikes()] == [6, 1, -4, -9, -14]
    assert [band.id for band in found["Ranged"].bands] == ["short", "medium", "long", "extreme"]
    assert [band.id for band in found["Fists"].bands] == ["melee"]


def test_defenses_follow_the_defense_rank_and_may_borrow_a_better_melee_rank():
    fencer = profile({"defense": 6, "melee": 11}, abilities={"agility": 2})
    assert (defenses(fencer), parries(fencer)) == ((8, 3), (13, 8))
    assert parries(profile({"defense": 6, "melee": 6})) == ()

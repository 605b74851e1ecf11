"""Weapons, immunities and bonuses do what their entries say: ruling A18."""

import pytest

from tangent_builder.character import edits
from tangent_builder.combat.fighter.fighter import Fighter, scenario_for, side
from tangent_builder.combat.odds.duel import duel
from tangent_builder.combat.odds.endings import Side
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.scenario import ScenarioError, Situation, Target
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.play import harm, strikes, uses
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.conditions import add_condition
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.switches import set_switch
from tangent_builder.rules import evaluate
from tangent_builder.rules.preview import preview
from tests.combat.scenes import BOOK, scene
from tests.play.seats import dice, labels, pools, seat, then
from tests.support import fault, features, judged


def seated(name):
    return CharacterInPlay(evaluate(fault(name)))


def named(table, name):
    return next(each for each in table.attacks if each.name.startswith(name))


def struck(attack, table, situation=None, **rolls):
    rolled = dice(**{"strike": 19, "defense": 2} | rolls)
    account = resolve(BOOK, scenario_for(attack, table.target, situation or Situation()), rolled)
    return table.at(harm.attacked(table, account, aftermath(account, rolled, table.wounds)).state)


def test_a_cone_has_no_band_past_short():
    attack = named(seated("scattergun"), "Scattergun")
    assert [band.id for band in attack.bands] == ["point-blank", "short"]
    with pytest.raises(ScenarioError, match="past short"):
        scenario_for(attack, Target(), Situation(range="extreme"))


def test_a_kinetic_barrier_lets_melee_through():
    table = seated("kinetic-barrier")
    assert [harm.take_blow(table, Blow(9, range=at), dice()).total for at in ("short", "melee")] == [0, 9]


def test_solid_energy_changes_the_type_and_the_wielder_picks_it():
    attack = named(seated("solid-energy"), "Solid Energy")
    assert (attack.damage_text, attack.type_text) == ("4d6+6", "fire, cold, voltic or sonic")
    weapon = scenario_for(
        attack._replace(weapon=attack.weapon.model_copy(update={"type": "cold"})), Target()
    ).weapon
    assert (weapon.type, [rider.condition for rider in weapon.riders]) == ("cold", ["freeze"])


def test_bleed_costs_its_number_each_round_until_treated():
    table = struck(named(seated("solid-energy"), "Jagged"), seat(), strike=15, weapon=2)
    assert (labels(table), pools(table)["health"]) == (["Bleeding 1"], 30 - (2 + 2 + 6))
    assert pools(then(table, harm.next_round, dice()))["health"] == 19
    assert labels(then(seat(), harm.take_blow, Blow(3, bleed=2), dice())) == ["Bleeding 2"]


@pytest.mark.parametrize("trials", [0, 500])
def test_bleeding_counts_in_the_duel(trials):
    """Each round has a sure hit for 1 and then 2 of bleeding, so 8 points last for three."""
    weapon = {"dice": "1", "riders": [{"condition": "bleeding", "on": "damage", "amount": 2}]}
    attack = scene({"ability": 0, "rank": 0, "bonus": 99}, weapon)
    found = duel(BOOK, Side(attack, 1, 0, 8), Side(attack, 0, 0, 1), 3, trials=trials)
    assert found.second_down == pytest.approx((0, 0, 1))


def test_a_sneak_attack_bleeds_for_each_of_its_dice():
    thief = seat({"features": features("sneak-attack", "sneak-attack", "bleed"), "items": [{"id": "mace"}]})
    mace = named(thief, "Mace")
    assert labels(struck(mace, seat(), Situation(flanking=True))) == ["Bleeding 2"]
    assert labels(struck(mace, seat())) == []
    wary = seat({"features": features("combat-reflexes")})
    scenario = scenario_for(mace, wary.target, Situation(flanking=True))
    assert (Strike(BOOK, scenario).bonus.number, scenario.attack.sneak_dice) == (0, None)


def test_the_vambraces_throw_fire_for_essence():
    table = seated("vambraces")
    attack = named(table, "Sun-Fire")
    assert (attack.damage_text, attack.range_text, attack.weapon.kind) == ("3d6+4", "500 ft", "energy")
    assert (
        pools(then(table, strikes.attack, strikes.Shot(attack), dice()))["essence"]
        == pools(table)["essence"] - 1
    )


def test_a_micro_missile_launcher_holds_four():
    table = seat(
        {"augmentations": [{"id": "micro-missile-launcher"}], "items": [{"id": "incendiary-grenade"}]}
    )
    attack = named(table, "Micro-Missile")
    table = then(table, strikes.attack, strikes.Shot(attack), dice())
    assert (attack.damage_text, [gauge.now for gauge in table.ammunition.values()]) == ("2d6", [3])


def test_energy_immunity():
    table = seated("energy-immunity")
    assert [harm.take_blow(table, Blow(40, kind), dice()).total for kind in ("fire", "cold")] == [0, 38]
    flamer = named(seat({"items": [{"id": "flamer"}], "skills": {"bp": {"heavy-weapons": 20}}}), "Flamer")
    mine = side(table.fighter, flamer, Fighter("Dragon", (), 0, table.target, Wounds.fresh(1)))
    assert odds(BOOK, mine.attack).mean == 0


def test_an_android_neither_bleeds_nor_takes_criticals():
    android, sword = seated("android"), named(seated("solid-energy"), "Jagged")
    assert odds(BOOK, scenario_for(sword, android.target)).critical == 0
    assert labels(struck(sword, android, strike=20, weapon=12)) == []
    with pytest.raises(Refusal, match="Synthetic Immunities"):
        add_condition(android, "bleeding")


@pytest.mark.parametrize(("taken", "defense"), [((), 2), (["uncanny-dodge"], 5)])
def test_uncanny_dodge(taken, defense):
    table = seat(
        {"abilities": {"agility": 3}, "skills": {"bp": {"defense": 2}}, "features": features(*taken)}
    )
    assert then(table, add_condition, "flat-footed").target.defense == defense


def test_stigma_is_a_switch_on_social_skills():
    table = seated("stigma")
    on = then(table, set_switch, "stigma.species", True)
    assert [on.stat(key).value - table.stat(key).value for key in ("skill.bluff", "skill.stealth")] == [-2, 0]


def test_adaptive_skill_set_spreads_four_points():
    def with_picks(*picks):
        return judged(
            species="danai", traits=[{"id": "adaptive-skill-set", "from": "species", "choice": picks}]
        )

    bare, spread = with_picks(), with_picks("stealth", "stealth", "stealth", "bluff")
    assert [spread.stat(key).value - bare.stat(key).value for key in ("skill.stealth", "skill.bluff")] == [
        3,
        1,
    ]
    assert bare.verdict == spread.verdict == judged(species="danai").verdict
    assert any("4 points still to place" in finding.message for finding in bare.findings)


@pytest.mark.parametrize(
    ("build", "key", "value"),
    [
        ({"augmentations": [{"id": "web-foot"}]}, "speed.swim", 22),
        (
            {"disadvantages": [{"id": "disability", "level": "Major", "bp": 6, "choice": "leg"}]},
            "speed.walk",
            15,
        ),
        (
            {"disadvantages": [{"id": "disability", "level": "Major", "bp": 6, "choice": "arm"}]},
            "speed.walk",
            30,
        ),
        ({"features": features("coordinated-assist", "coordinated-assist")}, "aid", 2),
    ],
)
def test_stats(build, key, value):
    assert judged(**build).stat(key).value == value


def test_zoom_lenses_halve_range_penalties():
    gun = named(seat({"augmentations": [{"id": "teleoptic"}], "items": [{"id": "medium-pistol"}]}), "Medium")
    assert [each.bonus for each in gun.strikes()] == [5, 0, -2, -5, -7]
    assert Strike(BOOK, scenario_for(gun, Target(), Situation(range="long"))).bonus.number == -5


def test_pools_of_points_and_uses_by_the_round():
    traits = [{"id": "strategic", "from": "origin"}]
    table = seat({"origin": "militaristic", "traits": traits, "abilities": {"intellect": 3}})
    assert [use.full for use in table.uses.values()] == [5]
    table = then(seat({"features": features("deflect-arrows")}), uses.use, "feature.deflect-arrows", dice())
    assert [
        each.uses["feature.deflect-arrows"].now for each in (table, then(table, harm.next_round, dice()))
    ] == [0, 1]


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (edits.add_feature("uncanny-dodge"), "Uncanny Dodge: Keeps Agility when flat-footed"),
        (edits.add_feature("benefit-identity"), "Benefit (Identity): Identities 1"),
        (edits.add_feature("two-weapon-fighting"), "Fists, off hand: -2, 1d6"),
        (edits.add_feature("power-attack"), "Power Attack: For each point, up to 1: -1 to Strike"),
    ],
)
def test_the_preview_shows_what_is_no_stat(edit, said):
    assert any(str(change).startswith(said) for change in preview(judged(), edit).changes)

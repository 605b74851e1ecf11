"""An attack, a blow or an item has one answer, whichever way it is asked for."""

import pytest

from tangent_builder.combat.advice.options import ranked_options
from tangent_builder.combat.fighter.fighter import scenario_for, side
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.scenario import ForceFieldState, Situation, Target
from tangent_builder.exchange.campaign_file import read_campaign
from tangent_builder.play import checks, harm, rest, strikes
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.conditions import add_condition
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.switches import set_switch
from tangent_builder.rules import evaluate
from tests.play.seats import TROOPER, dice, seat, then
from tests.sheet.reading import text
from tests.sheet.scripting import Form
from tests.support import FAULTS, fault, features


def playing(name):
    return CharacterInPlay(evaluate(fault(name)))


def test_a_bonus_for_ranged_attacks_is_in_the_row_of_a_gun_and_not_of_a_fist():
    table = playing("targeting")
    pistol, fists = table.attack("item.medium-pistol"), table.attack("innate.fists")
    assert (pistol.actions, fists.actions, fists.situational) == ((9,), (2,), ())
    assert odds(table.book, scenario_for(pistol, Target(defense=5))).hit == pytest.approx(258 / 400)
    printed = text(fault("targeting"))
    assert "with Targeting" in printed and "ranged attacks [Targeting]" not in printed


def test_armor_for_the_torso_is_in_the_torsos_dr_once():
    table = seat({"augmentations": [{"id": "exo-harness"}]})
    assert [table.stat(f"armor.{part}").value for part in ("torso", "head")] == [10, 0]
    assert harm.take_blow(table, Blow(25), dice()).total == 15
    assert all(each.target != "dr" for each in table.evaluation.uncounted)


def test_a_switch_for_some_damage_stops_only_that_damage():
    table = seat({"traits": [{"id": "semi-corporeal", "from": "species"}]})
    on = then(table, set_switch, "trait.semi-corporeal", True)
    taken = [
        harm.take_blow(each, Blow(9, kind), dice()).total
        for each in (table, on)
        for kind in ("blunt", "fire")
    ]
    assert taken == [9, 9, 0, 9]


def test_rage_reaches_the_attack_the_duel_and_a_check():
    calm = playing("rage")
    assert [each.key for each in calm.attack_switches("item.sword")] == ["feature.rage"]
    raging = calm.switched(["feature.rage"]).fighter
    sword = raging.attack("item.sword")
    assert (sword.actions, sword.damage_text) == ((9,), "2d6+9")
    assert (side(raging, sword, raging).attack.target.defense, raging.target.toughness) == (-2, 2)
    # 2 + 2 x Strength 4
    assert checks.bonus(calm, checks.Attempt("check.might", switches=("feature.rage",))).value == 10


def test_lying_prone_at_long_range_is_cover(qapp):
    table = then(playing("prone"), add_condition, "prone")
    taken = [
        harm.take_blow(table, Blow(20, defended=True, range=band), dice()).total for band in ("long", "melee")
    ]
    assert taken == [20 - 5 - 6, 20 - 5]
    assert checks.bonus(table, checks.Attempt("defense", range="long")).value == 11
    form = Form(fault("prone"))
    cover = form.labels("blow_cover").index("Long") + 1
    assert form.fill("blow", amount=20, defended=2, cover=cover)["answer"].startswith("9 damage")


@pytest.mark.parametrize(("blow", "taken"), [(12, 0), (16, 15)])
def test_sneak_dice_count_only_if_the_blow_passes_the_armor(blow, taken):
    assert harm.take_blow(playing("sneak-dice"), Blow(blow, added=14), dice()).total == taken


def test_two_pistols_have_two_magazines():
    table = playing("two-pistols")
    table = then(table, strikes.attack, strikes.Shot(table.attack("item.hold-out-pistol#2")), dice())
    spent = {gauge.name: gauge.full - gauge.now for gauge in table.ammunition.values()}
    assert spent == {"Hold-Out Pistol": 0, "Hold-Out Pistol no. 2": 1}


def test_a_players_name_for_a_weapon_changes_no_number():
    attacks = evaluate(fault("renamed-weapon"), read_campaign(FAULTS / "rim.campaign.json")).attacks
    strikes_by_key = {attack.key: attack.strike.value for attack in attacks}
    assert (strikes_by_key["item.scattergun-shot"], strikes_by_key["item.medium-pistol"]) == (21, 29)


@pytest.mark.parametrize(
    "first", ["item.fragmentation-grenade", "item.grenade-launcher/fragmentation-grenade"]
)
def test_a_grenade_is_used_up(first):
    table = playing("grenade")
    table = then(
        then(table, strikes.attack, strikes.Shot(table.attack(first)), dice()), harm.next_round, dice()
    )
    with pytest.raises(Refusal, match="Fragmentation Grenade has no uses left"):
        strikes.attack(table, strikes.Shot(table.attack("item.fragmentation-grenade")), dice())


@pytest.mark.parametrize("afresh", [lambda table: harm.next_round(table, dice()), rest.end_fight])
def test_actions_count_up_until_the_round_ends(afresh):
    table, totals = playing("blinded-odds"), []
    shot = strikes.Shot(table.attack("item.heavy-pistol"))
    for _ in range(2):
        outcome = strikes.attack(table, shot, dice(strike=10))
        table, totals = table.at(outcome.state), [*totals, outcome.lines[0].rpartition(" ")[2]]
    assert totals == ["19", "14"]
    with pytest.raises(Refusal, match="gives 2 actions a round, and you have made 2"):
        strikes.attack(table, shot, dice())
    extra = strikes.Shot(shot.attack, situation=Situation(opening="retreating"))
    assert strikes.attack(table, extra, dice(strike=10)).lines[0].endswith("14")
    assert strikes.attack(table.at(afresh(table).state), shot, dice(strike=10)).lines[0].endswith("19")


def test_per_round_counts_every_action():
    table = seat({"skills": {"bp": {"melee": 11}}, "items": [{"id": "sword"}]})
    options = ranked_options(table.book, table.attack("item.sword"), Target())
    # +11, +6 and +1 reach 15 on 17, 12 and 7 faces, for 2d6+11, and a natural 20 adds another 7.
    plain = next(each for each in options if each.label == "Single blow")
    assert (plain.actions, plain.per_round) == (3, pytest.approx((36 * 18 + 3 * 7) / 20))


def test_per_round_drains_the_field():
    table = seat({"skills": {"bp": {"melee": 6}}, "abilities": {"strength": 40}, "items": [{"id": "sword"}]})
    target = Target(field=ForceFieldState(dr=1, ap=1))
    with_field, without = (
        next(
            o
            for o in ranked_options(table.book, table.attack("item.sword"), each)
            if o.label == "Single blow"
        )
        for each in (target, Target())
    )
    # Every blow hits, and the field's one point comes off the first alone.
    assert without.per_round - with_field.per_round == pytest.approx(1)


def test_an_attack_on_the_restrained_has_advantage():
    gun, held = seat(TROOPER).attack("item.medium-pistol"), then(seat(), add_condition, "restrained")
    target = held.target.model_copy(update={"defense": None})
    # +7 reaches 15 on 13 faces.
    hits = [
        odds(held.book, scenario_for(gun, target, Situation(roll=roll))).hit
        for roll in (None, "disadvantage")
    ]
    assert hits == pytest.approx([1 - (7 / 20) ** 2, 13 / 20])


def test_the_dead_make_no_defense_and_a_crippled_arm_is_not_sound():
    assert seat(TROOPER, dead=True).target.defense is None
    assert then(seat(), add_condition, "crippled", part="left-arm").parts["left-arm"].label == "Crippled"


def test_weapon_focus_is_a_switch_only_for_a_weapon_that_is_not_known():
    build = {"skills": {"bp": {"melee": 2, "ballistic": 2}}, "items": [{"id": "sword"}]}
    table = seat({**build, "features": features(("weapon-focus", "Rifle"))})
    assert not table.attack_switches("item.sword")
    on = table.switched([each.key for each in table.attack_switches("skill.ballistic")])
    assert [on.attack(key).actions for key in ("skill.ballistic", "item.sword")] == [(3,), (2,)]

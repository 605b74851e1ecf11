"""Attack options, buffs and stances: what they change, what they cost and when they end."""

import pytest

from tangent_builder.combat.advice.options import ranked_options
from tangent_builder.combat.fighter.fighter import Fighter, off_hand_for, scenario_for, side
from tangent_builder.combat.odds.duel import duel
from tangent_builder.combat.odds.endings import Side
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.scenario import ScenarioError, Situation, Target
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.library.play_format import dump_state, parse_state
from tangent_builder.play import checks, harm, rest, strikes
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.state import SavedCondition, SavedStance
from tangent_builder.play.switches import set_switch
from tangent_builder.rules import evaluate
from tests.combat.scenes import BOOK
from tests.play.seats import dice, labels, pools, seat, then
from tests.sheet.scripting import Form
from tests.support import fault, features

POWER, VITAL = "feature.power-attack", "feature.vital-strike"


@pytest.fixture
def swordsman():
    """Strength 2 and Melee 11: +13, +8 and +3 for 2d6+13."""
    return CharacterInPlay(evaluate(fault("vital-strike")))


def named(table, name):
    return next(each for each in table.fighter.attacks if each.name == name)


def mage(**invocations):
    """Each Discipline skill is +9 at stage 2, and Essence is 3 + 24 = 27."""
    return seat(
        {
            "abilities": {"intellect": 3},
            "key_ability": "intellect",
            "features": features(*(("awakened", each) for each in ("energy", "matter", "illusion"))),
            "skills": {"bp": dict.fromkeys(("force", "enhancement", "transmutation", "phantasmal"), 6)},
            "invocations": {name.replace("_", "-"): rank for name, rank in invocations.items()},
            "items": [{"id": "sword"}],
        }
    )


def cast(table, power, **setting):
    return then(table, set_switch, f"invocation.{power}", True, SavedStance(**setting), dice(check=19))


@pytest.mark.parametrize(
    ("options", "actions", "damage"),
    [
        ({}, (13, 8, 3), "2d6+13"),
        ({VITAL: 1}, (13,), "4d6+13"),
        ({POWER: 4}, (9, 4, -1), "2d6+17"),
        ({POWER: 99}, (2, -3, -8), "2d6+24"),
        ({POWER: 4, VITAL: 1}, (9,), "4d6+17"),
    ],
)
def test_options_change_the_attack(swordsman, options, actions, damage):
    table = swordsman.switched(options, {key: SavedStance(points=n) for key, n in options.items()})
    assert (named(table, "Sword").actions, named(table, "Sword").damage_text) == (actions, damage)


def test_the_form_offers_them(qapp):
    form = Form(fault("vital-strike"))
    offered = form.labels("attack_option")
    assert offered == ["None", *(f"Power Attack {n}" for n in range(1, 12)), "Vital Strike"]
    shown = form.fill("attack", option=5, defense="", die_strike=6, die_weapon=7)
    assert (shown["summary"], shown["chance"], shown["answer"]) == (
        "2d6+17 slashing",
        "75%",
        "Hit, Torso: 18 damage",
    )


def test_an_option_holds_for_the_round_in_which_it_is_declared():
    key = "feature.combat-expertise"
    table = seat({"features": features("combat-expertise"), "skills": {"bp": {"unarmed": 6, "defense": 2}}})
    options = {key: SavedStance(points=3)}
    shot = strikes.Shot(named(table.switched(options, options), "Fists"), options=options)
    table = then(table, strikes.attack, shot, dice())
    assert (table.target.defense, named(table, "Fists").actions) == (5, (3, -2))
    assert then(table, harm.next_round, dice()).target.defense == 2


def test_a_vital_strike_is_the_only_attack_of_its_round(swordsman):
    options = {VITAL: SavedStance()}
    shot = strikes.Shot(named(swordsman.switched(options), "Sword"), options=options)
    table = then(swordsman, strikes.attack, shot, dice())
    with pytest.raises(Refusal, match="only attack"):
        strikes.attack(table, strikes.Shot(named(table, "Sword")), dice())


@pytest.mark.parametrize(
    ("taken", "actions", "damage"),
    [
        (["two-weapon-fighting"], (7,), "1d6+7"),
        (["two-weapon-fighting", "ambidextrous", "double-slice"], (9,), "1d6+9"),
        (["two-weapon-fighting", "improved-two-weapon-fighting"], (7, 2), "1d6+7"),
    ],
)
def test_the_off_hand(taken, actions, damage):
    items = [{"id": "sword"}, {"id": "club"}, {"id": "great-axe"}]
    build = {"abilities": {"strength": 3}, "skills": {"bp": {"melee": 6}}, "items": items}
    table = seat(build | {"features": features(*taken)})
    off = named(table, "Club, off hand")
    assert (off.actions, off.damage_text) == (actions, damage)
    assert off_hand_for(BOOK, table.fighter, named(table, "Sword"), Target()) == off
    assert off_hand_for(BOOK, table.fighter, named(table, "Great Axe"), Target()) is None
    assert not any("off hand" in each.name for each in seat(build).attacks)


def test_the_off_hand_joins_the_duel_and_has_its_own_count_in_play():
    table = seat({"features": features("ambidextrous")})
    fists, off = named(table, "Fists"), named(table, "Fists, off hand")
    mine = side(table.fighter, fists, Fighter("Dummy", (), 0, Target(), Wounds.fresh(1)), off_hand=off)
    # Each hand reaches 15 on 6 faces in 20.
    assert duel(BOOK, mine, Side(mine.attack, 0, 0, 1), 1).second_down[0] == pytest.approx(1 - 0.7**2)
    for attack in (fists, off):
        table = then(table, strikes.attack, strikes.Shot(attack), dice())
    with pytest.raises(Refusal):
        strikes.attack(table, strikes.Shot(off), dice())


def test_rage_lasts_by_the_raised_stamina_and_tires():
    table = then(
        seat({"features": features("rage"), "abilities": {"stamina": 1}}), set_switch, "feature.rage", True
    )
    for _ in range(4 + 3):
        assert table.stat("ability.strength").value == 2
        table = then(table, harm.next_round, dice())
    assert (table.stat("ability.strength").value, labels(table)) == (0, ["Exhausted"])


def test_a_buff_costs_essence_and_ends_with_its_time():
    table = cast(mage(stoneskin=1), "stoneskin")
    assert (table.stat("armor.torso").value, pools(table)["essence"]) == (9, 27 - 1)
    assert table.state.stances["invocation.stoneskin"].rounds == 20
    assert parse_state(dump_state(table.state), table.evaluation) == table.state
    assert then(table, rest.end_fight).stat("armor.torso").value == 0


def test_a_buff_that_is_miscast_is_paid_for_and_not_on():
    table = mage(enlarge=1)
    table = table.at(table.state.changed(conditions=(SavedCondition(id="shaken"),) * 3))
    table = then(table, set_switch, "invocation.enlarge", True, SavedStance(), dice(check=2))
    assert (table.profile.size.id, pools(table)["essence"]) == ("medium", 26)


def test_temporary_points_go_first_and_do_not_come_back():
    table = cast(mage(force_armor=1), "force-armor")
    assert (table.target.defense, pools(table)["temporary"]) == (6, 10)
    table = then(table, harm.take_blow, Blow(7), dice())
    assert (pools(table)["temporary"], pools(table)["health"]) == (3, 30)
    table = then(then(table, harm.take_blow, Blow(7), dice()), harm.take_blow, Blow(1), dice())
    assert pools(table)["health"] == 25
    assert then(table, rest.end_fight).target.defense == 6
    assert then(table, rest.light_rest).target.defense == 0


def test_a_buff_with_a_pick():
    assert cast(mage(enhancement=1), "enhancement", pick="agility").stat("ability.agility").value == 2
    table = cast(mage(resistance=1), "resistance", pick="cold")
    assert [harm.take_blow(table, Blow(12, kind), dice()).total for kind in ("cold", "fire")] == [2, 12]
    with pytest.raises(Refusal, match="cannot be set"):
        cast(mage(enhancement=1), "enhancement", pick="wisdom")


def test_buffs_that_change_dice_size_and_the_chance_to_be_hit():
    sword = named(cast(mage(force_weapon=1), "force-weapon"), "Sword")
    assert (sword.actions, sword.damage_text) == ((2,), "2d6+2d8")
    assert cast(mage(enlarge=1), "enlarge").profile.size.id == "large"
    fists = named(seat(), "Fists")
    plain, blurred = (
        odds(BOOK, scenario_for(fists, each.target)).hit for each in (mage(), cast(mage(blur=1), "blur"))
    )
    assert blurred == pytest.approx(plain * 0.8)


def test_karma_pays_for_each_point():
    key = "occupation.adept/trait.enhanced-abilities"
    table = seat({"occupation": "adept", "traits": [{"id": "enhanced-abilities", "from": "occupation"}]})
    table = then(table, set_switch, key, True, SavedStance(points=2, pick="stamina"))
    assert (table.stat("toughness").value, pools(table)["karma"]) == (2, 1)


def test_flight_gives_high_ground_once_and_not_over_another_flyer():
    table = cast(mage(fly=1), "fly")
    assert table.stat("speed.fly").value == 50
    table = then(table, set_switch, "flying", True)
    sword = named(table, "Sword")
    assert sword.actions == (2,)
    for target, situation, expected in (
        (Target(), Situation(), (2, 18)),
        (Target(), Situation(high_ground=True), (2, 18)),
        (table.target, Situation(), (0, 20)),
    ):
        strike = Strike(BOOK, scenario_for(sword, target, situation))
        assert (strike.bonus.number, strike.critical_from) == expected


def two_handed():
    """Strength 3 and Melee 6: a sword at +9 and +4 for 2d6+9, and a knife in the off hand at +7 for 1d6+7."""
    return seat(
        {
            "abilities": {"strength": 3, "agility": 2},
            "features": features("two-weapon-fighting", "vital-strike", "rage"),
            "skills": {"bp": {"melee": 6}},
            "items": [{"id": "sword"}, {"id": "knife"}],
        }
    )


def swung(table, key, *options, **situation):
    declared = dict.fromkeys(options, SavedStance())
    way = table.switched(options, declared).attack(key)
    return then(
        table, strikes.attack, strikes.Shot(way, Target(), Situation(**situation), options=declared), dice()
    )


@pytest.mark.parametrize("first", ["item.sword", "item.knife/off-hand"])
def test_no_attack_comes_before_a_vital_strike(first):
    with pytest.raises(Refusal, match="Vital Strike is the round's only attack, and you have already"):
        swung(swung(two_handed(), first), "item.sword", VITAL)


@pytest.mark.parametrize(
    ("key", "situation"),
    [("item.sword", {}), ("item.knife/off-hand", {}), ("item.sword", {"opening": "retreating"})],
)
def test_no_attack_follows_a_vital_strike_in_its_round(key, situation):
    table = swung(two_handed(), "item.sword", VITAL)
    with pytest.raises((Refusal, ScenarioError), match="Vital Strike is the round's only attack"):
        swung(table, key, **situation)
    assert swung(then(table, harm.next_round, dice()), key, **situation).state.switches == ()


def test_the_mean_of_a_round_counts_the_off_hand_as_the_duel_does():
    fighter, target = two_handed().fighter, Target()
    sword = fighter.attack("item.sword")
    knife = off_hand_for(BOOK, fighter, sword, target)
    alone, both = (
        next(
            each
            for each in ranked_options(BOOK, sword, target, off_hand=other)
            if each.label == "Single blow"
        )
        for other in (None, knife)
    )
    # +7 reaches 15 on 8 to 19 for 3.5 + 7, and on a 20 for 7 + 7.
    assert both.per_round - alone.per_round == pytest.approx((12 * 10.5 + 14) / 20)
    assert both.cost == "2 actions, 1 off hand"


def test_one_who_cannot_act_starts_no_stance():
    table = two_handed()
    table = table.at(table.state.changed(conditions=(SavedCondition(id="incapacitated"),)))
    with pytest.raises(Refusal, match="allows no actions"):
        set_switch(table, "feature.rage", True)


EXPERTISE = "feature.combat-expertise"


def test_an_option_cannot_be_had_for_defense_without_costing_a_strike():
    table = seat(
        {"skills": {"bp": {"melee": 5}}, "items": [{"id": "sword"}], "features": features("combat-expertise")}
    )
    with pytest.raises(Refusal, match="you have already attacked"):
        set_switch(swung(table, "item.sword"), EXPERTISE, True)
    wary = then(table, set_switch, EXPERTISE, True, SavedStance(points=3))
    assert (wary.target.defense, wary.attack("item.sword").actions) == (3, (2,))
    assert then(wary, set_switch, EXPERTISE, False).target.defense == 0
    with pytest.raises(Refusal, match="holds until the next round"):
        set_switch(then(wary, checks.roll, checks.Attempt("defense"), dice()), EXPERTISE, False)


def test_no_action_follows_an_untrained_attack():
    table = seat({"skills": {"bp": {"melee": 11}}, "items": [{"id": "sword"}, {"id": "medium-pistol"}]})
    table = swung(table, "item.medium-pistol")
    with pytest.raises(Refusal, match="Medium Pistol took the full round"):
        swung(table, "item.sword")
    assert swung(table, "item.sword", opening="retreating").state.acted == 1
    assert swung(swung(then(table, harm.next_round, dice()), "item.sword"), "item.sword").state.acted == 2


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        ("item.sword", "item.sword/off-hand", "Sword cannot be in both hands"),
        ("item.sword/off-hand", "item.sword", "Sword cannot be in both hands"),
        ("item.great-axe", "item.sword/off-hand", "Great Axe takes both hands"),
    ],
)
def test_two_hands_do_not_share_a_weapon(first, second, why):
    def armed(swords):
        items = [{"id": "sword", "quantity": swords}, {"id": "knife"}, {"id": "great-axe"}]
        return seat(
            {"skills": {"bp": {"melee": 6}}, "items": items, "features": features("two-weapon-fighting")}
        )

    with pytest.raises(Refusal, match=why):
        swung(swung(armed(1), first), second)
    assert swung(swung(armed(2), "item.sword"), "item.sword/off-hand").state.acted_off_hand == 1


def test_the_account_names_what_adds_to_the_strike_and_the_damage(swordsman):
    way = swordsman.switched([POWER], {POWER: SavedStance(points=4)}).attack("item.sword")
    strike, *later = strikes.attack(swordsman, strikes.Shot(way, modifier=1), dice(strike=10, weapon=7)).lines
    assert strike.endswith("+ 2 ability + 11 rank - 4 Power Attack + 1 bonus → 20")
    assert "Blow: 7 on 2d6 + 2 ability + 11 precision + 4 Power Attack → 24" in later

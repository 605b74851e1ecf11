from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.combat.fighter.target_state import TargetState
from tangent_builder.combat.resolution.account import resolve
from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.scenario import ForceFieldState, Scenario
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.dice.rolls import Rolls


def test_an_adaptive_field_meets_the_second_blow_adapted_and_recharges_no_further_than_full():
    scenario = Scenario.model_validate(
        {"attacker": {"ability": 0, "rank": 0}, "weapon": {"dice": "2d6", "type": "fire", "kind": "energy"}}
    )
    now = TargetState.starting(Wounds.fresh(30), ForceFieldState(dr=5, ap=20, dr_adapted=10))
    for health, ap in ((23, 15), (21, 5)):
        rolls = Rolls({"strike": 16, "weapon": 12})
        account = resolve(core_campaign().book, now.facing(scenario), rolls)
        now = now.after(account, aftermath(account, rolls, now.wounds))
        assert (now.wounds.health, now.field.ap) == (health, ap)
    for ap in (10, 15, 20, 20):
        now = now.next_round()
        assert now.field.ap == ap

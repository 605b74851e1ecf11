"""`tangent show`: one character's costs and stats."""

from tangent_builder.exchange.readings import read_with_report
from tangent_builder.rules.stats.attacks.attack import Attack

from .options import AsJson, AsOf, CampaignFile, CharacterFile, campaign_from, evaluate_as_of
from .report import print_report, report_on
from .tables import print_character
from .terminal import print_json


def show(
    file: CharacterFile, campaign: CampaignFile = None, as_json: AsJson = False, as_of: AsOf = None
) -> None:
    """Show a character's costs and stats."""
    character, imported = read_with_report(file)
    evaluation = evaluate_as_of(file, character, campaign_from(campaign), as_of)
    report = report_on(file, evaluation, imported)
    if as_json:
        stats = {key: stat.value for key, stat in evaluation.stats.items()}
        attacks = [_attack(each) for each in evaluation.attacks if each.actions]
        print_json({**report, "costs": evaluation.ledger.costs, "stats": stats, "attacks": attacks})
        return

    print_character(evaluation)
    print_report(report)


def _attack(attack: Attack) -> dict[str, object]:
    power = attack.power
    saved = (
        {"save_cr": power.save_cr}
        if power and (attack.save or (power.invocation and power.invocation.resistance))
        else {}
    )
    damage = str(attack.dice.plus(attack.damage.number)) if attack.dice else None
    return {
        "key": attack.key,
        "name": attack.name,
        "strike": attack.strike.number,
        "actions": len(attack.actions),
        "damage": damage,
        **saved,
    }

"""`tangent show`: one character's costs and stats."""

from fractions import Fraction

from tangent_builder.character.companions import MADE
from tangent_builder.exchange.readings import read_with_report
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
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
    report = report_on(file, evaluation, imported.lines)
    if as_json:
        listed = {
            f"{kind}s": [_companion(each) for each in evaluation.companions if each.taken.kind == kind]
            for kind in MADE
        }
        print_json({**report, "costs": evaluation.ledger.costs, **_numbers(evaluation), **listed})
        return

    print_character(evaluation)
    print_report(report)


def _numbers(evaluation: Evaluation | None) -> dict[str, object]:
    if not evaluation:
        return {"stats": {}, "attacks": []}
    stats = {key: stat.value for key, stat in evaluation.stats.items()}
    return {"stats": stats, "attacks": [_attack(each) for each in evaluation.attacks if each.actions]}


def _companion(companion: EvaluatedCompanion) -> dict[str, object]:
    design = companion.design
    own: dict[str, object] = {"budget": companion.budget, "spent": companion.spent}
    if companion.taken.kind == "vehicle":
        own = dict.fromkeys(("cr", "credits", "crew", "mounts", "mounts_used"))
    if design:
        own = {
            "cr": design.cr.number,
            "credits": design.credits,
            "crew": design.crew,
            "mounts": _number(design.mounts),
            "mounts_used": _number(design.mounts_used),
        }
    return {"name": companion.taken.name, **own, **_numbers(companion.evaluation)}


def _number(mounts: Fraction) -> float:
    return int(mounts) if mounts.denominator == 1 else float(mounts)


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

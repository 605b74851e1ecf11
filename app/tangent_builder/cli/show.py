"""`tangent show`: one character's costs and stats."""

from tangent_builder.exchange.readings import read_with_report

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
        print_json({**report, "costs": evaluation.ledger.costs, "stats": stats})
        return

    print_character(evaluation)
    print_report(report)

"""`tangent check`: the GM's verdict on each file."""

from collections import Counter

import typer

from ..rules.findings import Verdict
from .batch import reports_on
from .options import AsJson, CampaignFile, CharacterPaths, campaign_from
from .report import UNREADABLE, Report, in_words, print_report
from .terminal import EXIT_ERROR, EXIT_NOT_LEGAL, print_json, say


def check(paths: CharacterPaths, campaign: CampaignFile = None, as_json: AsJson = False) -> None:
    """Judge character files, sheet PDFs or whole folders.

    Exits with 0 if all are legal, 1 if some are illegal or need approval, and 2 if some are unreadable.
    """
    rules = campaign_from(campaign)
    reports: list[Report] = []
    for report in reports_on(paths, rules):
        reports.append(report)
        if not as_json:
            print_report(report)
    tally = Counter(report["verdict"] for report in reports)
    if as_json:
        print_json(reports)
    elif len(reports) > 1:
        counts = [f"{tally[each]} {in_words(each)}" for each in (*Verdict, UNREADABLE) if tally[each]]
        typer.echo()
        say(f"{len(reports)} files: {', '.join(counts)}.")
    if tally[UNREADABLE]:
        raise typer.Exit(EXIT_ERROR)
    if tally[Verdict.LEGAL] < len(reports):
        raise typer.Exit(EXIT_NOT_LEGAL)

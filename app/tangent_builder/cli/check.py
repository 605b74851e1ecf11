"""`tangent check`: the GM's verdict on each file."""

from collections import Counter

import typer

from tangent_builder.campaign.findings import Verdict
from tangent_builder.exchange.readings import Reading
from tangent_builder.text import counted, either

from .batch import reports_on
from .options import AsJson, CampaignFile, CharacterPaths, campaign_from
from .report import UNREADABLE, VerdictRecord, in_words, print_report, print_skipped
from .terminal import EXIT_ERROR, EXIT_NOT_LEGAL, print_json, say, warn


def check(paths: CharacterPaths, campaign: CampaignFile = None, as_json: AsJson = False) -> None:
    """Judge character files, sheet PDFs, zips or whole folders.

    Exits with 0 if all are legal, 1 if some are illegal or need approval, and 2 if some are unreadable.
    """
    rules = campaign_from(campaign)
    reports: list[VerdictRecord] = []
    by_id: dict[str | None, list[VerdictRecord]] = {}
    skipped = 0
    for found in reports_on(paths, rules):
        if isinstance(found, Reading):
            skipped += 1
            print_skipped(found, err=as_json)
            continue
        reports.append(found.report)
        by_id.setdefault(found.character_id, []).append(found.report)
        if not as_json:
            print_report(found.report)
    for character_id, alike in by_id.items():
        if character_id and len({each["name"] for each in alike}) > 1 and rules.decisions_for(character_id):
            files = either([each["file"] for each in alike], "and")
            warn(f"{files} have one id under different names, so a decision on one counts for all.")
    tally = Counter(report["verdict"] for report in reports)
    if as_json:
        print_json(reports)
    elif len(reports) > 1 or skipped:
        counts = [f"{tally[each]} {in_words(each)}" for each in (*Verdict, UNREADABLE) if tally[each]]
        typer.echo()
        rest = f" {skipped} more not looked at." if skipped else ""
        say(f"{counted(len(reports), 'file')}: {', '.join(counts)}.{rest}")
    if tally[UNREADABLE]:
        raise typer.Exit(EXIT_ERROR)
    if tally[Verdict.LEGAL] < len(reports):
        raise typer.Exit(EXIT_NOT_LEGAL)

"""`tangent diff`: what a resubmission changes."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from tangent_builder.exchange.readings import read_character
from tangent_builder.reports.diff import differences, outcome
from tangent_builder.rulebook.places import path_text
from tangent_builder.rules import evaluate

from .options import AsJson, CampaignFile, campaign_from
from .report import report_on
from .terminal import print_json, say

Old = Annotated[Path, typer.Argument(metavar="OLD", readable=False, help="The earlier file or sheet PDF.")]
New = Annotated[Path, typer.Argument(metavar="NEW", readable=False, help="The later one.")]


def diff(old: Old, new: New, campaign: CampaignFile = None, as_json: AsJson = False) -> None:
    """Show what changed between two versions of a character, and what that does to BP and verdict."""

    rules = campaign_from(campaign)
    before, after = (evaluate(read_character(path), rules) for path in (old, new))
    found = differences(before.record, after.record, after.book)
    if as_json:
        changes = [
            {
                "section": each.section,
                "path": path_text(each.place),
                "label": each.label,
                "before": each.before,
                "after": each.after,
            }
            for each in found
        ]
        print_json({"old": report_on(old, before), "new": report_on(new, after), "changes": changes})
        return
    if not found:
        say("No changes.")
    for section, lines in groupby(found, key=lambda each: each.section):
        typer.echo(typer.style(section, bold=True))
        for line in lines:
            say(f"  {line}")
    typer.echo()
    for sentence in outcome(before, after):
        say(sentence)

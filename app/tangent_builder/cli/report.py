"""A verdict with its findings: the record that scripts read, and the same record for people."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NotRequired, TypedDict

import typer

from tangent_builder.campaign.findings import Code, Finding, Severity
from tangent_builder.exchange.readings import Reading
from tangent_builder.rules import Evaluation

from .terminal import COLORS, plain

UNREADABLE = "unreadable"
_DECISIONS = {None: "", True: "Approved by the GM: ", False: "Refused by the GM: "}


class FindingRecord(TypedDict):
    code: str
    severity: str
    path: str
    message: str
    approved: NotRequired[bool]
    comment: NotRequired[str]


class VerdictRecord(TypedDict):
    file: str
    name: str
    verdict: str
    budget: int | None
    spent: int | None
    findings: list[FindingRecord]


def report_on(path: Path | str, evaluation: Evaluation, imported: Iterable[str] = ()) -> VerdictRecord:
    return VerdictRecord(
        file=str(path),
        name=evaluation.character.name,
        verdict=evaluation.verdict,
        budget=evaluation.ledger.budget,
        spent=evaluation.ledger.spent,
        findings=[
            *map(_record, evaluation.findings),
            *(
                FindingRecord(code=Code.IMPORTED, severity=Severity.NOTE, path="", message=m)
                for m in imported
            ),
        ],
    )


def _record(found: Finding) -> FindingRecord:
    record = FindingRecord(code=found.code, severity=found.severity, path=found.path, message=found.message)
    if found.approved is not None:
        record["approved"] = found.approved
    if found.comment:
        record["comment"] = found.comment
    return record


def report_unreadable(reading: Reading) -> VerdictRecord:
    finding = FindingRecord(code=UNREADABLE, severity=UNREADABLE, path="", message=reading.message)
    return VerdictRecord(
        file=reading.source, name="", verdict=UNREADABLE, budget=None, spent=None, findings=[finding]
    )


def print_skipped(reading: Reading, *, err: bool = False) -> None:
    typer.echo(f"{typer.style('NOT LOOKED AT ', dim=True)}  {plain(reading.message)}", err=err)


def in_words(verdict: str) -> str:
    return verdict.replace("-", " ")


@cache
def _colored(severity: str) -> str:
    return typer.style(f"{in_words(severity):>14}", fg=COLORS.get(severity))


def print_report(report: VerdictRecord) -> None:
    verdict = report["verdict"]
    label = typer.style(f"{in_words(verdict).upper():<14}", fg=COLORS[verdict], bold=True)
    if verdict == UNREADABLE:
        typer.echo(f"{label}  {plain(report['findings'][0]['message'])}")
        return
    name = typer.style(plain(report["name"].strip() or "Unnamed character"), bold=True)
    lines = [f"{label}  {name}, {report['spent']} of {report['budget']} BP  ({plain(report['file'])})"]
    for finding in report["findings"]:
        severity = _colored(finding["severity"])
        place = typer.style(f"  ({plain(finding['path'])})", dim=True) if finding["path"] else ""
        decision = _DECISIONS[finding.get("approved")]
        lines.append(f"{severity}:   {decision}{plain(finding['message'])}{place}")
        if comment := finding.get("comment"):
            lines.append(f"{'':18}The GM says: {plain(comment)}")
    typer.echo("\n".join(lines))

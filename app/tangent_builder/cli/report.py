"""A verdict with its findings: the record that scripts read, and the same record for people."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict

import typer

from ..exchange.files import FileProblem
from ..rules.evaluation import Evaluation
from .terminal import COLORS, plain

UNREADABLE = "unreadable"


class FindingRecord(TypedDict):
    code: str
    severity: str
    path: str
    message: str


class Report(TypedDict):
    file: str
    name: str
    verdict: str
    budget: int | None
    spent: int | None
    findings: list[FindingRecord]


def report_on(path: Path, evaluation: Evaluation, imported: Iterable[str] = ()) -> Report:
    return Report(
        file=str(path),
        name=evaluation.character.name,
        verdict=evaluation.verdict,
        budget=evaluation.ledger.budget,
        spent=evaluation.ledger.spent,
        findings=[
            FindingRecord(code=found.code, severity=found.severity, path=found.path, message=found.message)
            for found in evaluation.findings
        ]
        + [FindingRecord(code="imported", severity="note", path="", message=line) for line in imported],
    )


def report_unreadable(path: Path, problem: FileProblem) -> Report:
    finding = FindingRecord(code=UNREADABLE, severity=UNREADABLE, path="", message=str(problem))
    return Report(file=str(path), name="", verdict=UNREADABLE, budget=None, spent=None, findings=[finding])


def in_words(verdict: str) -> str:
    return verdict.replace("-", " ")


def print_report(report: Report) -> None:
    verdict = report["verdict"]
    label = typer.style(f"{in_words(verdict).upper():<14}", fg=COLORS[verdict], bold=True)
    if verdict == UNREADABLE:
        typer.echo(f"{label}  {plain(report['findings'][0]['message'])}")
        return
    name = typer.style(plain(report["name"].strip() or "Unnamed character"), bold=True)
    lines = [f"{label}  {name}, {report['spent']} of {report['budget']} BP  ({plain(report['file'])})"]
    for finding in report["findings"]:
        severity = typer.style(f"{in_words(finding['severity']):>14}", fg=COLORS.get(finding["severity"]))
        place = typer.style(f"  ({plain(finding['path'])})", dim=True) if finding["path"] else ""
        lines.append(f"{severity}:   {plain(finding['message'])}{place}")
    typer.echo("\n".join(lines))

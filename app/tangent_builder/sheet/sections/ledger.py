"""For the GM: where every Build Point went, the verdict and the findings."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from tangent_builder.campaign.findings import Finding
from tangent_builder.rules import Evaluation
from tangent_builder.rules.costs.ledger import CATEGORIES, LedgerLine
from tangent_builder.sheet.layout.columns import section, with_next
from tangent_builder.sheet.layout.fillers import FreshPageFor
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, Row
from tangent_builder.sheet.layout.text import BODY, HEADING, SMALL, TABLE, Text, bold

_FINDINGS_KEPT_WITH_IT = 3


def ledger(evaluation: Evaluation) -> Iterator[Flowable]:
    accounts = evaluation.ledger
    figures = {"Budget": accounts.budget, "Spent": accounts.spent, "Left": accounts.left}
    summary = [
        Text(BODY, *(part for name, n in figures.items() for part in (f"{name} ", bold(f"{n}     ")))),
        Text(HEADING, f"Verdict: {evaluation.handed_in.verdict.label}"),
        Text(SMALL.right, "GM's initials and date"),
        None,
    ]
    rows = [_group("Budget", str(accounts.budget), _priced(accounts.income))]
    for category, cost in accounts.costs.items():
        if lines := [line for line in accounts.lines if line.category == category]:
            rows.append(_group(CATEGORIES[category], str(cost), _priced(lines)))
    if pools := [pool for pool in evaluation.pools.values() if pool.points]:
        used = [(f"{pool.giver} ({pool.kind})", f"{pool.spent}/{pool.points}") for pool in pools]
        rows.append(_group("Free ranks used", "", used))
    top = with_next(Row(summary, [None, 140, 80, 90], pad=1.5, under=THIN))
    title, hint = "Build Point ledger", "For the GM. Costs are bold"
    findings = [*map(_finding, evaluation.handed_in.findings)]
    yield FreshPageFor([section(title, [top, *rows, *findings[:_FINDINGS_KEPT_WITH_IT]])])
    rows[-1].under = THIN
    yield section(title, [top, *rows, *findings], hint=hint)


def _priced(lines: Sequence[LedgerLine]) -> list[tuple[str, str]]:
    return [(f"{line.label} ({line.detail})" if line.detail else line.label, str(line.bp)) for line in lines]


def _group(title: str, total: str, entries: Sequence[tuple[str, str]]) -> Row:
    """The entries run on, since a line for each would fill most of a page."""
    parts = [part for label, amount in entries for part in (";  ", f"{label}:\u00a0", bold(amount))]
    cells = [Text(TABLE.bold, title), Text(TABLE.bold.right, total), Text(SMALL, *parts[1:])]
    return Row(cells, [72, max(22, 6 * len(total)), None], gap=8, pad=1, under=HAIRLINE, top=True)


def _finding(finding: Finding) -> Row:
    severity = finding.severity.replace("-", " ").capitalize()
    standing = {None: severity, True: "Approved by the GM", False: "Refused by the GM"}[finding.approved]
    cells = [Text(TABLE.bold, standing), Text(TABLE, finding.message), Text(SMALL.right, finding.code)]
    return Row(cells, [102, None, 64], gap=8, pad=1, under=HAIRLINE, top=True)

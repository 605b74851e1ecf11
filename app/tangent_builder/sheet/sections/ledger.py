"""For the GM: where every Build Point went, the verdict and the findings."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from ...rules.evaluation import Evaluation
from ...rules.findings import Finding
from ...rules.ledger import CATEGORIES, Line
from ..layout.boxes import tile
from ..layout.columns import Columns, section, with_next
from ..layout.rows import HAIRLINE, THICK, THIN, Row
from ..layout.text import BODY, SMALL, TABLE, Text, bold


def ledger(evaluation: Evaluation) -> Iterator[Flowable]:
    accounts = evaluation.ledger
    summary = [
        tile("Budget", str(accounts.budget)),
        tile("Spent", str(accounts.spent)),
        tile("Left", str(accounts.left)),
        tile("Verdict", evaluation.verdict.label, weight=THICK),
        tile("GM's initials and date"),
    ]
    rows = _group("Budget", str(accounts.budget), accounts.income)
    for category, cost in accounts.costs.items():
        if lines := [line for line in accounts.lines if line.category == category]:
            rows += _group(CATEGORIES[category], str(cost), lines)
    rows += _pools(evaluation)
    top = with_next(Row(summary, [64, 64, 64, None, None], gap=5, after=4))
    yield section("Build Point ledger", [top, Columns(rows, 3)], hint="For the GM")
    if evaluation.findings:
        yield section("Findings", map(_finding, evaluation.findings))


def _group(title: str, total: str, lines: Sequence[Line]) -> list[Flowable]:
    return [_title(title, total), *(_line(line.label, line.detail, str(line.bp)) for line in lines)]


def _pools(evaluation: Evaluation) -> list[Flowable]:
    rows = [
        _line(pool.giver, pool.kind, f"{pool.spent}/{pool.points}")
        for pool in evaluation.pools.values()
        if pool.points
    ]
    return [_title("Free ranks used", ""), *rows] if rows else []


def _title(title: str, total: str) -> Row:
    cells = [Text(SMALL.bold, title.upper()), Text(BODY.bold.right, total)]
    return with_next(Row(cells, [None, 36], least=14, under=THIN))


def _line(label: str, detail: str, amount: str) -> Row:
    cells = [Text(TABLE, f"{label} · {detail}" if detail else label), Text(TABLE.right, amount)]
    return Row(cells, [None, max(14, 5 * len(amount))], pad=0.5, under=HAIRLINE, top=True)


def _finding(finding: Finding) -> Row:
    severity = finding.severity.replace("-", " ").capitalize()
    cells = [Text(BODY, bold(severity)), Text(BODY, finding.message), Text(TABLE.right, finding.code)]
    return Row(cells, [72, None, 64], pad=1.5, under=HAIRLINE, top=True)

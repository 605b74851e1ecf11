"""Each award, what was bought with it, and the balance."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.reports.awards import as_of_text, bought_text, decision_text, occasion
from tangent_builder.rules import Evaluation
from tangent_builder.rules.awards import AwardEntry, history_of
from tangent_builder.sheet.layout.columns import section
from tangent_builder.sheet.layout.rows import HAIRLINE, Row
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text

_WIDTHS = (190, None, 30, 30, 38, 60)


def awards(evaluation: Evaluation) -> Iterator[Flowable]:
    if evaluation.rules.advancing:
        labels = [Text(SMALL.right, label) for label in ("Points", "Spent", "Balance", "GM")]
        header = Row([None, Text(SMALL, "Bought (cost)"), *labels], _WIDTHS, gap=8)
        rows = [_row(entry) for entry in history_of(evaluation)]
        yield section("Awards", rows, header=header, hint=as_of_text(evaluation))


def _row(entry: AwardEntry) -> Row:
    figures = (entry.points, entry.spent, entry.balance, decision_text(entry))
    cells = [Text(TABLE.bold, occasion(entry)), Text(TABLE, bought_text(entry))]
    cells += [Text(TABLE.right, str(figure)) for figure in figures]
    return Row(cells, _WIDTHS, gap=8, pad=1.5, under=HAIRLINE, top=True)

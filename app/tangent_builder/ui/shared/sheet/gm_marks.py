"""The GM's words on a player's sheet."""

from collections.abc import Iterable

from tangent_builder.campaign.findings import Finding
from tangent_builder.rules import Evaluation
from tangent_builder.rules.review.gm_words import gm_words, is_objection

from .cells import Cell, CellSource, Section


def with_gm_words(sections: Iterable[Section], evaluation: Evaluation) -> list[Section]:
    """A section of them all, under the name, and each again on the cell that it concerns."""
    shown = list(sections)
    if evaluation.rules.makeup or not (said := gm_words(evaluation)):
        return shown
    shown = [each._replace(cells=tuple(_marked(cell, said) for cell in each.cells)) for each in shown]
    cells = tuple(
        Cell(
            f"gm.{at}",
            "",
            text="✗ " * is_objection(each) + " ".join(each.with_decision.splitlines()),
            source=CellSource(each.step, each.place),
        )
        for at, each in enumerate(said)
    )
    return [*shown[:1], Section("gm", "From the GM", cells, wide=True, tone="accent"), *shown[1:]]


def _marked(cell: Cell, said: list[Finding]) -> Cell:
    for finding in (each for each in said if _concerns(each, cell)):
        words = f"GM: {finding.comment or 'not allowed.'}"
        # A tile or a pair has room only for its number.
        field = "text" if cell.shape == "row" else "remark"
        told = " · ".join(filter(None, (words, getattr(cell, field))))
        cell = cell._replace(text=told) if field == "text" else cell._replace(remark=told)
        cell = cell._replace(tone="bad" if is_objection(finding) else cell.tone or "accent")
    return cell


def _concerns(finding: Finding, cell: Cell) -> bool:
    if cell.key == finding.subject:
        return True
    if finding.stage is not None or not cell.source or cell.source.place != finding.place:
        return False
    # Many numbers lead to the ability that they rest on.
    return not cell.stat or cell.key.rpartition(".")[2] == finding.place[-1]

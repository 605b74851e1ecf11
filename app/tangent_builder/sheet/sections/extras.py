"""Attack options, stances, immunities, senses and other numbers, as they come out for this character."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.rules import Evaluation
from tangent_builder.sheet.layout.columns import section
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text, bold

_SECTIONS = {
    "Options and stances": (("option", "stance"), "Counted in the totals only while they are on"),
    "Immunities, senses and other numbers": (("immunity", "sense", "figure"), ""),
}


def extras(evaluation: Evaluation, *, brief: bool = False) -> Iterator[Flowable]:
    for title, (kinds, hint) in _SECTIONS.items():
        found = [each for kind in kinds for each in evaluation.extras if each.kind == kind]
        if rows := [
            Text(SMALL if brief else TABLE, bold(each.name), f"  {each.text}.", after=2.5) for each in found
        ]:
            yield section(title, rows, min(len(rows), 2), hint=hint)

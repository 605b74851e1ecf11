"""The player's own words."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from ...rules.evaluation import Evaluation
from ..layout.columns import section
from ..layout.text import BODY, Text

# Fewer letters than this read better across the page than cut into two stubs.
_SHORT = 400


def description(evaluation: Evaluation) -> Iterator[Flowable]:
    written = evaluation.character.description.strip()
    lines: list[Text] = []
    for line in written.splitlines():
        if line.strip():
            lines.append(Text(BODY, line))
        else:
            lines[-1].spaceAfter = BODY.leading / 2
    if lines:
        yield section("Description", lines, 1 if len(written) < _SHORT else 2)

"""The name, the four backgrounds, the size, and a mark if the character is not legal."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from ...rules.character import BACKGROUNDS
from ...rules.evaluation import Evaluation
from ...rules.findings import Verdict, counted
from ..layout.boxes import Box
from ..layout.columns import GUTTER, Columns
from ..layout.rows import HAIRLINE, THICK, UNBOUNDED, Row
from ..layout.text import BODY, FIGURE, HEADING, HUGE, LARGE, SMALL, Text

_MARK_WIDTH = 118
# The room beside the mark on the narrower paper.
_NAME_WIDTH = 390


def identity(evaluation: Evaluation) -> Iterator[Flowable]:
    character = evaluation.character
    name = _name(character.name.strip())
    if evaluation.verdict is Verdict.LEGAL:
        yield Row([name], least=30, after=3)
    else:
        yield Row([name, _mark(evaluation)], [None, _MARK_WIDTH], gap=GUTTER, after=3)
    fields = {
        kind: entry.name if (entry := evaluation.build.backgrounds.get(kind)) else character.background(kind)
        for kind in BACKGROUNDS
    }
    more = {"size": evaluation.profile.size.name, "player": character.player}
    cells = [_field(label, value or "") for label, value in (*fields.items(), *more.items())]
    yield Row(cells, [*[None] * len(fields), 60, None], gap=8, top=True, after=8)


def _name(name: str) -> Flowable:
    """In the largest type that holds it on one line."""
    if not name:
        return _field("name", "")
    for style in (HUGE, LARGE, FIGURE):
        text = Text(style, name)
        if text.wrap(_NAME_WIDTH, UNBOUNDED)[1] == style.leading:
            return text
    return Text(BODY.bold, name)


def _field(label: str, value: str) -> Flowable:
    # What is filled in needs no line to write on.
    written = Row([Text(HEADING if len(value) < 60 else SMALL, value)], under=0 if value else HAIRLINE)
    return Columns([Text(SMALL, label.upper()), written])


def _mark(evaluation: Evaluation) -> Box:
    return Box(
        Text(HEADING.centered, evaluation.verdict.label.upper()),
        Text(SMALL.centered, f"{counted(len(evaluation.faults), 'finding')}: see the ledger"),
        weight=THICK,
    )

"""The portrait, the name, the four backgrounds, the size, and a mark if the character is not legal."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.campaign.findings import Verdict
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.reports.awards import as_of_text
from tangent_builder.rules import Evaluation
from tangent_builder.sheet.layout.boxes import Box
from tangent_builder.sheet.layout.columns import GUTTER, Columns
from tangent_builder.sheet.layout.picture import Picture
from tangent_builder.sheet.layout.rows import HAIRLINE, THICK, UNBOUNDED, Row
from tangent_builder.sheet.layout.text import BODY, FIGURE, HEADING, HUGE, LARGE, SMALL, Text, fitted
from tangent_builder.text import counted

_MARK_WIDTH = 118
# The room beside the mark on the narrower paper.
_NAME_WIDTH = 390
_PORTRAIT_SIDE = 64
_PORTRAIT_GAP = 10
_FIELD_GAP = 8
_WIDEST_FIELD = 200
_ROOM_TO_WRITE = "m" * 7


def identity(evaluation: Evaluation, *, brief: bool = False) -> Iterator[Flowable]:
    if not evaluation.character.portrait:
        yield from _heading(evaluation, _NAME_WIDTH, brief)
        return
    width: float = _PORTRAIT_SIDE
    try:
        picture: Flowable = Picture(evaluation.character.portrait, _PORTRAIT_SIDE)
        width = picture.width
    except ValueError as error:
        picture = Box(Text(SMALL.centered, f"Portrait left out: {error}"))
    words = Columns(_heading(evaluation, _NAME_WIDTH - width - _PORTRAIT_GAP, brief))
    yield Row([picture, words], [width, None], gap=_PORTRAIT_GAP, top=True, after=8)


def _heading(evaluation: Evaluation, name_width: float, brief: bool) -> Iterator[Flowable]:
    character = evaluation.character
    name = _name(character.name.strip(), name_width)
    if (judged := evaluation.handed_in).verdict is Verdict.LEGAL:
        yield Row([name], least=30, after=3)
    else:
        yield Row([name, _mark(judged, brief)], [None, _MARK_WIDTH], gap=GUTTER, after=3)
    if as_of := as_of_text(evaluation):
        yield Row([Text(SMALL.bold, as_of)], after=3)
    fields: dict[str, str | None] = {
        kind: entry.name if (entry := evaluation.build.backgrounds.get(kind)) else character.background(kind)
        for kind in BACKGROUNDS
    }
    if second := evaluation.build.second_origin:
        fields["origin"] = " and ".join(filter(None, (fields["origin"], second.name)))
    fields |= {"size": evaluation.profile.size.name, "player": character.player}
    cells = [_field(label, value or "") for label, value in fields.items()]
    needs = [_need(value or "", label) for label, value in fields.items()]
    room = name_width + _MARK_WIDTH + GUTTER - _FIELD_GAP * (len(needs) - 1)
    widths = [room * need / sum(needs) for need in needs]
    yield Row(cells, [*widths[:-1], None], gap=_FIELD_GAP, top=True, after=8)


def _need(value: str, label: str) -> float:
    """A field's share of the row: a long name takes room from short ones, up to a point."""
    text = Text(HEADING, max(value, label.upper(), key=len) if value else _ROOM_TO_WRITE)
    text.wrap(UNBOUNDED, UNBOUNDED)
    return min(text.lines[0].width + _FIELD_GAP, _WIDEST_FIELD)


def _name(name: str, width: float) -> Flowable:
    """In the largest type that holds it on one line."""
    if not name:
        return _field("name", "")
    return fitted(name, width, HUGE, LARGE, FIGURE, BODY.bold)


def _field(label: str, value: str) -> Flowable:
    # What is filled in needs no line to write on.
    written = Row([Text(HEADING if len(value) < 60 else SMALL, value)], under=0 if value else HAIRLINE)
    return Columns([Text(SMALL, label.upper()), written])


def _mark(evaluation: Evaluation, brief: bool) -> Box:
    where = "full sheet" if brief else "ledger"
    return Box(
        Text(HEADING.centered, evaluation.verdict.label.upper()),
        Text(SMALL.centered, f"{counted(len(evaluation.faults), 'finding')}: see the {where}"),
        weight=THICK,
    )

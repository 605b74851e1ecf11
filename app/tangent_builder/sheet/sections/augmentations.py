"""Augmentations: where each sits, what it does and what it costs the body."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.reports.held import held_text
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.body import Fitting
from tangent_builder.sheet.layout.columns import Columns, section, with_next
from tangent_builder.sheet.layout.text import BODY, SMALL, TABLE, Text, bold
from tangent_builder.text import counted, either, joined


def augmentations(evaluation: Evaluation, *, brief: bool = False) -> Iterator[Flowable]:
    body, parts = evaluation.build.body, evaluation.book.body_parts
    if not body.fittings:
        return
    nodes = ", ".join(f"{part.name} {body.used[part.id]}/{body.room[part.id]}" for part in parts.values())
    top = with_next(Text(TABLE, bold("Nodes used"), f"  {nodes}", after=4))
    entries = [
        _entry(evaluation, found, brief) for found in sorted(body.fittings, key=lambda f: f.stack.label)
    ]
    hint = f"Stigma: {body.stigma.name}" if body.stigma else ""
    if brief:
        yield section("Augmentations", entries, 2, hint=hint)
    else:
        yield section("Augmentations", [top, Columns(entries, 2)], hint=hint)


def _entry(evaluation: Evaluation, fitting: Fitting, brief: bool) -> Text:
    entry = fitting.entry
    where = either((evaluation.book.body_parts[part].name.lower() for part in fitting.parts), "and")
    # A place that the player picked is in the label already.
    place = "" if fitting.stack.first.location else where or "whole body"
    tags = place if brief else joined(place, entry.nodes and counted(entry.nodes, "node"), entry.stage)
    drawbacks = (bold(" Drawback"), f" {' '.join(entry.drawbacks)}") if entry.drawbacks else ()
    tagged = f"{f' [{tags}]' if tags else ''}  {held_text(evaluation, fitting.stack)}"
    style, gap = (SMALL, 1.5) if brief else (BODY, 4)
    return Text(style, bold(fitting.stack.label), tagged, *drawbacks, after=gap)

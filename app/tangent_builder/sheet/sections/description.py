"""The player's own words."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.rules import Evaluation
from tangent_builder.sheet.layout.columns import section
from tangent_builder.sheet.layout.text import BODY, Style, Text, bold

# Fewer letters than this read better across the page than cut into two stubs.
_SHORT = 400
_FIELDS = ("appearance", "personality", "flaws", "bonds", "backstory", "notes")


def description(evaluation: Evaluation) -> Iterator[Flowable]:
    character = evaluation.character
    parts = {"": character.description, **{field.title(): getattr(character, field) for field in _FIELDS}}
    lines = [
        line for label, written in parts.items() if written.strip() for line in paragraphs(label, written)
    ]
    if lines:
        yield section("Description", lines, 1 if sum(map(len, parts.values())) < _SHORT else 2)


def paragraphs(label: str, written: str, style: Style = BODY) -> list[Text]:
    """The label runs in to the first line. An empty line becomes a gap."""
    first, *rest = written.strip().splitlines() or [""]
    lines = [Text(style, bold(label), f"  {first}") if label else Text(style, first)]
    for line in rest:
        if line.strip():
            lines.append(Text(style, line))
        else:
            lines[-1].spaceAfter = style.leading / 2
    lines[-1].spaceAfter = 4
    return lines

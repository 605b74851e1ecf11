"""Breaking text into lines. It is never parsed as markup, so it prints as typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, Protocol

from reportlab.pdfgen.canvas import Canvas

from .fonts import font, runs

# Chinese and Japanese have no spaces: a line may end after any character, but not before a stop.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
# A distance stays with its unit.
_WORDS = re.compile(rf" +|[{_WIDE}][、。，！？」』）]?|(?:[^ {_WIDE}]+|(?<=\d) ft\b)+")
_TERMS = re.compile(r"[+-]?\d+(?:d\d+)?|.", re.DOTALL)


class Span(NamedTuple):
    text: str
    bold: bool = False


class TextLine(Protocol):
    @property
    def width(self) -> float: ...

    def draw(self, canvas: Canvas, x: float, baseline: float) -> None: ...


@dataclass
class PlainLine:
    size: float
    runs: list[tuple[str, str]] = field(default_factory=list)
    width: float = 0

    def draw(self, canvas: Canvas, x: float, baseline: float) -> None:
        pen = canvas.beginText(x, baseline)
        for file, run in groupby(self.runs, lambda pair: pair[0]):
            pen.setFont(file, self.size)
            pen.textOut("".join(text for _, text in run))
        canvas.drawText(pen)


def plain_lines(spans: Sequence[Span], size: float, width: float) -> list[TextLine]:
    lines = [PlainLine(size)]
    gap, gap_width = list[tuple[str, str]](), 0.0
    for word, word_runs, word_width in _words(spans, size, width):
        if word.startswith(" "):
            gap, gap_width = gap + word_runs, gap_width + word_width
            continue
        if lines[-1].width + gap_width + word_width > width:
            gap, gap_width = [], 0
            if lines[-1].runs:
                lines.append(PlainLine(size))
        lines[-1].runs += gap + word_runs
        lines[-1].width += gap_width + word_width
        gap, gap_width = [], 0
    return list(lines)


def _words(
    spans: Sequence[Span], size: float, width: float
) -> Iterator[tuple[str, list[tuple[str, str]], float]]:
    """Words and gaps, measured. What is wider than a line comes by letters, or a roll by its terms."""
    for pieces in _unbroken(spans):
        word_runs = [run for text, bold in pieces for run in runs(text, bold)]
        word_width = sum(font(file).stringWidth(part, size) for file, part in word_runs)
        if word_width <= width:
            yield pieces[0].text, word_runs, word_width
            continue
        for file, part in word_runs:
            for term in _TERMS.findall(part):
                for piece in [term] if font(file).stringWidth(term, size) <= width else term:
                    yield piece, [(file, piece)], font(file).stringWidth(piece, size)


def _unbroken(spans: Sequence[Span]) -> list[list[Span]]:
    """The pieces of each word or gap: a change of weight is no place to end a line."""
    words: list[list[Span]] = []
    for text, bold in spans:
        for index, piece in enumerate(_WORDS.findall(text)):
            if index or not words or not _WORDS.fullmatch(words[-1][-1].text[-1] + piece[0]):
                words.append([])
            words[-1].append(Span(piece, bold))
    return words

"""A paragraph, and the sheet's few styles of type.

Never use reportlab's `Paragraph`, which parses markup and has no font fallback.
"""

import re
import unicodedata
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace

from reportlab.platypus import Flowable

from .lines import Span, TextLine, plain_lines

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_NEEDS_SHAPING = re.compile(f"[{_RIGHT_TO_LEFT}\u0900-\u109f\u1780-\u1cff]")
_STARTS_AT_RIGHT = re.compile(rf"[\W\d]*[{_RIGHT_TO_LEFT}]")
_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]")
_CAP_HEIGHT = 0.73


@dataclass(frozen=True)
class Style:
    size: float
    leading: float
    heavy: bool = False
    align: float = 0
    """The share of a line's spare room that goes before it: 0 is flush left, 1 flush right."""

    @property
    def bold(self) -> "Style":
        return replace(self, heavy=True)

    @property
    def centered(self) -> "Style":
        return replace(self, align=0.5)

    @property
    def right(self) -> "Style":
        return replace(self, align=1)


SMALL = Style(7, 9)
TABLE = Style(8, 10)
BODY = Style(8.5, 11)
HEADING = Style(9.5, 12, heavy=True)
FIGURE = Style(11, 13, heavy=True)
LARGE = Style(15, 17, heavy=True)
HUGE = Style(24, 27, heavy=True)


def bold(text: str) -> Span:
    return Span(text, bold=True)


class Text(Flowable):
    """Plain text that wraps, and splits between its lines."""

    def __init__(self, style: Style, *parts: str | Span, after: float = 0) -> None:
        super().__init__()
        self.style = style
        self.spaceAfter = after
        spans = (Span(part, style.heavy) if isinstance(part, str) else part for part in parts)
        self.spans = [Span(_BREAKS.sub(" ", unicodedata.normalize("NFC", text)), b) for text, b in spans]
        self.lines: list[TextLine] = []

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        if not self.lines or width != self.width:
            self.width, self.lines = width, self._break(width)
        self.height = len(self.lines) * self.style.leading
        return self.width, self.height

    def _break(self, width: float) -> list[TextLine]:
        if not any(_NEEDS_SHAPING.search(span.text) for span in self.spans):
            return plain_lines(self.spans, self.style.size, width)
        from .shaping import shaped_lines

        from_right = bool(_STARTS_AT_RIGHT.match(self.spans[0].text))
        lines = shaped_lines(self.spans, self.style.size, width, from_right)
        if from_right and len(lines) > 1:
            self.style = self.style.right
        return lines

    def split(self, width: float, height: float) -> list[Flowable]:
        """Leaves no line alone on either side of the break."""
        self.wrap(width, height)
        count = min(int(height // self.style.leading), len(self.lines) - 2)
        return [self.part(slice(count)), self.part(slice(count, None))] if count >= 2 else []

    def part(self, lines: slice) -> "Text":
        """Some of the lines of a text that has been wrapped."""
        part = copy(self)
        part.lines = self.lines[lines]
        return part

    def draw(self) -> None:
        style = self.style
        baseline = self.height - (style.leading + style.size * _CAP_HEIGHT) / 2
        for line in self.lines:
            if line.width:
                line.draw(self.canv, (self.width - line.width) * style.align, baseline)
            baseline -= style.leading


def fitted(words: str, width: float, *styles: Style) -> Text:
    """In the first style that holds it on one line, or else the last."""
    for style in styles:
        text = Text(style, words)
        if text.wrap(width, 0)[1] == style.leading:
            break
    return text


def run_on(facts: Iterable[tuple[str, str]]) -> list[str | Span]:
    """The parts of one paragraph, with each bold label tied to the start of its text."""
    return [
        part
        for label, text in facts
        if text
        for part in (bold(label.replace(" ", "\u00a0")), f"\u00a0{text}  ")
    ]

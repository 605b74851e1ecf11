"""Form fields as flowables. Their text is ASCII, since viewers draw nothing else reliably."""

from math import ceil
from typing import Any

from reportlab.lib.colors import Color, black, firebrick, white
from reportlab.platypus import Flowable

from tangent_builder.sheet.layout.rows import set_pen

from .boxes import FormInput

HEIGHT = 15
_TICK = 11
_SHADOW = 1.5
_COMMIT_AT_ONCE = 1 << 26
# One font only: reportlab writes a second in a way that loses the first.
_FONT = "Helvetica"


class Widget(Flowable):
    def __init__(self, name: str, tip: str, text: str = "", size: int = 9) -> None:
        super().__init__()
        self.name, self.tip, self.text, self.size = name, tip, text, size

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.width, self.height = width, HEIGHT
        return self.width, self.height

    def _shared(self, border: Color = black) -> dict[str, Any]:
        return {
            "name": self.name,
            "tooltip": self.tip,
            "relative": True,
            "fillColor": None,
            "textColor": black,
            "borderColor": border,
            # PDFium loses a thinner border when it redraws a field. A white one insets the text alike.
            "borderWidth": 1,
        }

    def _text(self, border: Color = black) -> dict[str, Any]:
        return self._shared(border) | {
            "width": self.width,
            "height": self.height,
            "fontName": _FONT,
            "fontSize": self.size,
            "maxlen": 0,
        }


class EntryField(Widget):
    def draw(self) -> None:
        self.canv.acroForm.textfield(value=self.text, **self._text())


class Result(Widget):
    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        # In any less height, pdf.js makes the type smaller, or the tails of letters are cut off.
        self.width, self.height = width, max(ceil(self.size * 1.35) + 2, self.size + 6)
        return self.width, self.height

    def draw(self) -> None:
        self.canv.acroForm.textfield(value=self.text, fieldFlags="readOnly", **self._text(white))


class ScreenNote(Widget):
    """It is not printed."""

    def draw(self) -> None:
        settings: dict[str, Any] = self._text(white) | {"textColor": firebrick}
        self.canv.acroForm.textfield(value=self.text, fieldFlags="readOnly", annotationFlags="", **settings)


class Hidden(Widget):
    """For the script alone."""

    def wrap(self, _width: float, _height: float) -> tuple[float, float]:
        self.width = self.height = 0
        return 0, 0

    def draw(self) -> None:
        settings: dict[str, Any] = self._text(white) | {"width": 4, "height": 4}
        self.canv.acroForm.textfield(fieldFlags="readOnly", annotationFlags="hidden", **settings)


class Button(Widget):
    """Drawn as a text field, which `script.py` turns into a button. Its shadow says so."""

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return super().wrap(width - _SHADOW, height)

    def draw(self) -> None:
        set_pen(self.canv, _SHADOW)
        right, bottom = self.width + _SHADOW / 2, -_SHADOW / 2
        self.canv.lines([(2, bottom, self.width + _SHADOW, bottom), (right, bottom, right, self.height - 2)])
        self.canv.acroForm.textfield(value=self.text, **self._text())


class CheckField(Widget):
    def draw(self) -> None:
        self.canv.acroForm.checkbox(y=(HEIGHT - _TICK) // 2, size=_TICK, fieldFlags="", **self._shared())


class ChoiceField(Widget):
    """Its value is the option's number."""

    def __init__(self, name: str, box: FormInput) -> None:
        super().__init__(name, box.label, str((box.start or 0) + 1))
        self.options = [(label, str(number)) for number, label in enumerate(box.options, 1)]

    def draw(self) -> None:
        settings: dict[str, Any] = {**self._text(), "fieldFlags": _COMMIT_AT_ONCE}
        self.canv.acroForm.choice(value=self.text, options=self.options, **settings)


def widget_for(block: str, box: FormInput) -> Widget:
    name = f"{block}_{box.key}"
    if box.kind == "choice":
        return ChoiceField(name, box)
    if box.kind == "switch":
        return CheckField(name, box.label)
    return EntryField(name, box.label, "" if box.start is None else str(box.start))

"""The PDF's script, and the ties from each field and button to it."""

import json
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName

from ...bundled import RESOURCES
from ..embedding import javascript
from .model import Model
from .numbers import script_data

_SOURCES = ("calculator-rules.js", "calculator.js")
_PUSH_BUTTON = 1 << 16


def script_for(model: Model) -> str:
    source = "\n".join((RESOURCES / name).read_text("ascii") for name in _SOURCES)
    start = f"var calculator = new Calculator(this, {json.dumps(script_data(model))});\nthis.calculateNow();"
    return f"{source}\n{start}\n"


def wire_fields(canvas: Any) -> None:
    """Results are the fields named `BLOCK_is_KEY`, and buttons are those named `press_ACTION`."""
    results = {}
    for reference in canvas.acroForm.fields:
        # reportlab gives a field no actions, and has no public way to reach one that it has made.
        field = canvas._doc.idToObject[reference.name].dict
        name = field["T"].s
        block, is_result, key = name.partition("_is_")
        if is_result:
            results[name] = reference
            actions = {
                "C": javascript(f'event.value = calculator.result("{block}", "{key}");'),
                # Without a format action, pdf.js shows stale results on a page that it has yet to draw.
                "F": javascript("event.value = String(event.value);"),
            }
            field["AA"] = PDFDictionary(actions)
        elif name.startswith("press_"):
            _make_button(field, f"calculator.{name.removeprefix('press_')}();")
    answers_first = sorted(results, key=lambda name: not name.endswith("_is_answer"))
    canvas.acroForm.extras["CO"] = PDFArray([results[name] for name in answers_first])


def _make_button(field: dict[str, Any], code: str) -> None:
    field["MK"]["CA"] = field.pop("V")
    del field["DV"]
    field.update(FT=PDFName("Btn"), Ff=_PUSH_BUTTON, A=javascript(code))

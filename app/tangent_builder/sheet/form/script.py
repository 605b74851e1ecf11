"""The PDF's script, and the ties from each field and button to it.

A tool that cuts a page out takes along the script and the fields that the calculation order names. So the
character's numbers are in a hidden field of the form's page, and the order names one blank field, which does
not point to its page and sets all the results.
"""

import json
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFString

from tangent_builder.bundled import RESOURCES
from tangent_builder.sheet.embedding import javascript

from .model import Model
from .numbers import script_data

NUMBERS, TRIGGER = "numbers", "results"
_SOURCES = ("calculator-rules.js", "calculator.js")
_START = f"""
var sheet = this, built = null;
function calculator() {{
  built = built || new Calculator(sheet, JSON.parse(sheet.getField("{NUMBERS}").valueAsString));
  return built;
}}
function showResults() {{
  if (sheet.getField("{NUMBERS}")) calculator().update();
}}
this.calculateNow();
"""
_PUSH_BUTTON = 1 << 16


def script() -> str:
    """The same for every character."""
    return "\n".join((RESOURCES / name).read_text("ascii") for name in _SOURCES) + _START


def wire_fields(canvas: Any, model: Model) -> None:
    """Results are the fields named `BLOCK_is_KEY`, and buttons are those named `press_ACTION`."""
    # reportlab gives a field no actions, and has no public way to reach one that it has made.
    made = [(canvas._doc.idToObject[reference.name].dict, reference) for reference in canvas.acroForm.fields]
    results = [field["T"].s for field, _ in made if "_is_" in field["T"].s]
    for field, reference in made:
        name = field["T"].s
        if name in results:
            # Without a format action, pdf.js shows stale results on a page that it has yet to draw.
            field["AA"] = PDFDictionary({"F": javascript("event.value = String(event.value);")})
        elif name.startswith("press_"):
            _make_button(field, f"calculator().{name.removeprefix('press_')}();")
        elif name == NUMBERS:
            field["V"] = field["DV"] = PDFString(json.dumps(script_data(model) | {"results": results}))
        elif name == TRIGGER:
            field["AA"] = PDFDictionary({"C": javascript("showResults();")})
            del field["P"]
            canvas.acroForm.extras["CO"] = PDFArray([reference])


def _make_button(field: dict[str, Any], code: str) -> None:
    field["MK"]["CA"] = field.pop("V")
    del field["DV"]
    field.update(FT=PDFName("Btn"), Ff=_PUSH_BUTTON, A=javascript(code))

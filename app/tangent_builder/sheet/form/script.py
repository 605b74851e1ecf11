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
_PUSH_BUTTON = 1 << 16


def script() -> str:
    """The same for every character."""
    return "\n".join((RESOURCES / name).read_text("ascii") for name in _SOURCES)


def wire_fields(canvas: Any, model: Model) -> None:
    """Results are the fields named `BLOCK_is_KEY`, notices `BLOCK_notice`, and buttons `press_ACTION`."""
    # reportlab gives a field no actions, and has no public way to reach one that it has made.
    made = [(canvas._doc.idToObject[reference.name].dict, reference) for reference in canvas.acroForm.fields]
    names = [field["T"].s for field, _ in made]
    results = [name for name in names if "_is_" in name]
    notices = [name for name in names if name.endswith("_notice")]
    data = script_data(model) | {"results": results, "notices": notices}
    for field, reference in made:
        name = field["T"].s
        if name in notices:
            field["AA"] = PDFDictionary({"PO": _call("show")})
        elif name.startswith("press_"):
            _make_button(field, name.removeprefix("press_"))
        elif name == NUMBERS:
            field["V"] = field["DV"] = PDFString(json.dumps(data, separators=(",", ":")))
        elif name == TRIGGER:
            field["AA"] = PDFDictionary({"C": _call("update")})
            del field["P"]
            canvas.acroForm.extras["CO"] = PDFArray([reference])


def _call(action: str) -> PDFDictionary:
    """Okular may open a page before it has run the script."""
    return javascript(f'if (typeof calculatorDo === "function") calculatorDo("{action}");')


def _make_button(field: dict[str, Any], action: str) -> None:
    field["MK"]["CA"] = field.pop("V")
    del field["DV"]
    field.update(FT=PDFName("Btn"), Ff=_PUSH_BUTTON, A=_call(action))

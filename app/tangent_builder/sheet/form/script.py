"""Puts the script into the PDF, and ties each field and button to it."""

import json
from typing import Any

from pypdf import PdfWriter
from pypdf.actions import JavaScript
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, TextStringObject

from ...bundled import RESOURCES
from .model import Model
from .numbers import script_data

_SOURCES = ("calculator-rules.js", "calculator.js")
_PUSH_BUTTON = 1 << 16


def add_script(writer: PdfWriter, model: Model) -> None:
    """Results are the fields named `BLOCK_is_KEY`, and buttons are those named `press_ACTION`."""
    root: Any = writer.root_object
    results = {}
    for reference in root["/AcroForm"]["/Fields"]:
        field = reference.get_object()
        name = field["/T"]
        block, is_result, key = name.partition("_is_")
        if is_result:
            results[name] = reference
            field[NameObject("/AA")] = _dictionary(
                C=JavaScript(f'event.value = calculator.result("{block}", "{key}");'),
                # Without a format action, pdf.js shows stale results on a page that it has yet to draw.
                F=JavaScript("event.value = String(event.value);"),
            )
        elif name.startswith("press_"):
            _make_button(field, f"calculator.{name.removeprefix('press_')}();")
    answers_first = sorted(results, key=lambda name: not name.endswith("_is_answer"))
    root["/AcroForm"][NameObject("/CO")] = ArrayObject(results[name] for name in answers_first)

    source = "\n".join((RESOURCES / name).read_text("ascii") for name in _SOURCES)
    start = f"var calculator = new Calculator(this, {json.dumps(script_data(model))});\nthis.calculateNow();"
    # By hand, since pypdf would give the script a random name, and the same sheet different bytes.
    named = ArrayObject([TextStringObject("calculator"), JavaScript(f"{source}\n{start}\n")])
    names = root.setdefault(NameObject("/Names"), DictionaryObject()).get_object()
    names[NameObject("/JavaScript")] = _dictionary(Names=named)


def _make_button(field: Any, code: str) -> None:
    field["/MK"][NameObject("/CA")] = field.pop("/V")
    del field["/DV"]
    field.update(_dictionary(FT=NameObject("/Btn"), Ff=NumberObject(_PUSH_BUTTON), A=JavaScript(code)))


def _dictionary(**entries: Any) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

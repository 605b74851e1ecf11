"""A sheet's form and script, read back from the PDF and run in Qt's script engine."""

import json
from io import BytesIO

from pypdf import PdfReader, PdfWriter
from PySide6.QtQml import QJSEngine

from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet

# What each viewer gives a script: Acrobat by its API reference, and the rest by their source.
VIEWERS = {
    "acrobat": {"valueAsString": True, "calculateNow": True, "numbers": True, "calculatesOnSet": True},
    "okular 22": {},
    "okular 26": {"valueAsString": True, "numbers": True, "calculatesOnSet": True},
    "mupdf 1.21": {"calculateNow": True, "numbers": True},
}
VIEWER = """
var app = {}, display = { visible: 0, hidden: 1 }, displays = {}, sets = 0, dirty = false;
function getField(name) {
  if (!(name in values)) return null;
  return {
    get valueAsString() { return has.valueAsString ? values[name] : undefined; },
    get value() { return has.numbers && /^-?\\d+$/.test(values[name]) ? +values[name] : values[name]; },
    set value(text) {
      values[name] = text;
      sets++;
      dirty = true;
      if (has.calculatesOnSet) calculate();
    },
    get display() { return displays[name] || display.visible; },
    set display(how) { displays[name] = how; dirty = true; }
  };
}
var calculate = new Function(calculations.join(""));
var calculateNow = has.calculateNow ? calculate : undefined;
"""


def typed_without_scripts(pdf, **typed):
    writer, saved = PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    writer.update_page_form_field_values(writer.pages[-1], typed, auto_regenerate=False)
    writer.write(saved)
    return saved.getvalue()


class Form:
    """Needs the `qapp` fixture. `saved` is what a viewer without scripts left in the fields."""

    def __init__(self, character=None, campaign=None, pdf=None, viewer="acrobat", saved=()):
        root = PdfReader(BytesIO(pdf or render_sheet(evaluate(character, campaign)))).root_object
        self.fields = {field["/T"]: field for field in (f.get_object() for f in root["/AcroForm"]["/Fields"])}
        self.as_written = {
            name: field["/V"].removeprefix("/") for name, field in self.fields.items() if "/V" in field
        }
        self.script = root["/Names"]["/JavaScript"]["/Names"][1]["/JS"]
        ordered = (field.get_object() for field in root["/AcroForm"]["/CO"])
        calculations = [field["/AA"]["/C"]["/JS"] for field in ordered]
        self.engine = QJSEngine()
        start = {
            "values": self.as_written | dict(saved),
            "calculations": calculations,
            "has": VIEWERS[viewer],
        }
        self.run("".join(f"var {name} = {json.dumps(value)};" for name, value in start.items()) + VIEWER)
        self.run(self.script)

    def run(self, code):
        result = self.engine.evaluate(code)
        assert not result.isError(), result.toString()
        return result.toString()

    @property
    def values(self):
        return json.loads(self.run("JSON.stringify(values)"))

    @property
    def notices(self):
        """Those that show."""
        hidden = json.loads(self.run("JSON.stringify(displays)"))
        return [name for name in self.fields if name.endswith("_notice") and not hidden.get(name)]

    def results(self, block):
        prefix = f"{block}_is_"
        return {
            name[len(prefix) :]: text
            for name, text in self.values.items()
            if name.startswith(prefix) and text
        }

    def fill(self, block, **typed):
        texts = {f"{block}_{key}": str(text) for key, text in typed.items()}
        self.run(f"Object.assign(values, {json.dumps(texts)}); calculate();")
        return self.results(block)

    def press(self, button):
        self.run(self.fields[f"press_{button}"]["/A"]["/JS"])

    def labels(self, name):
        return [label for _, label in self.fields[name]["/Opt"]]

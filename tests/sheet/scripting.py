"""A sheet's form and script, read back from the PDF and run in Qt's script engine."""

import json
from io import BytesIO

from pypdf import PdfReader
from PySide6.QtQml import QJSEngine

from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet

VIEWER = """
var event, viewer = {
  getField: function (name) {
    if (!(name in values)) throw new Error("no field " + name);
    return {
      get valueAsString() { return values[name]; },
      set value(text) { values[name] = text; }
    };
  },
  calculateNow: function () {
    calculations.forEach(function (calculation) {
      event = {};
      calculation.run();
      if ("value" in event) values[calculation.name] = event.value;
    });
  }
};
calculations.forEach(function (calculation) { calculation.run = new Function(calculation.code); });
"""


class Form:
    """Needs the `qapp` fixture."""

    def __init__(self, character=None, campaign=None, pdf=None):
        root = PdfReader(BytesIO(pdf or render_sheet(evaluate(character, campaign)))).root_object
        self.fields = {field["/T"]: field for field in (f.get_object() for f in root["/AcroForm"]["/Fields"])}
        self.as_written = {
            name: field["/V"].removeprefix("/") for name, field in self.fields.items() if "/V" in field
        }
        self.script = root["/Names"]["/JavaScript"]["/Names"][1]["/JS"]
        ordered = (field.get_object() for field in root["/AcroForm"]["/CO"])
        calculations = [{"name": field["/T"], "code": field["/AA"]["/C"]["/JS"]} for field in ordered]
        self.engine = QJSEngine()
        self.run(f"var values = {json.dumps(self.as_written)}, calculations = {json.dumps(calculations)};")
        self.run(VIEWER + "var getField = viewer.getField, calculateNow = viewer.calculateNow;")
        self.run(self.script)

    def run(self, code):
        result = self.engine.evaluate(code)
        assert not result.isError(), result.toString()
        return result.toString()

    @property
    def values(self):
        return json.loads(self.run("JSON.stringify(values)"))

    def results(self, block):
        prefix = f"{block}_is_"
        return {
            name[len(prefix) :]: text
            for name, text in self.values.items()
            if name.startswith(prefix) and text
        }

    def fill(self, block, **typed):
        texts = {f"{block}_{key}": str(text) for key, text in typed.items()}
        self.run(f"Object.assign(values, {json.dumps(texts)}); calculateNow();")
        return self.results(block)

    def press(self, button):
        self.run(self.fields[f"press_{button}"]["/A"]["/JS"])

    def labels(self, name):
        return [label for _, label in self.fields[name]["/Opt"]]

"""Forms: a list of fields becomes a grid of inputs, whose value is a dict.

    form = Form(
        Field("kind", "Kind", choice({"melee": "Melee", "ranged": "Ranged"}), span=3),
        Field("range", "Range (ft)", number(0, 999), span=3, when=lambda values: values["kind"] == "ranged"),
        Field("traits", "Qualities", rows("a quality", Line)),
    )
    form.load({"kind": "ranged", "range": 30})
    form.changed.connect(lambda: print(form.value(), form.problems()))

A field's input is anything that makes an `Input` from a name: a class such as `Line` or `Flag`, or what a
function of `makers` returns.
"""

from tangent_builder.ui.kit.inputs import Flag, Line, Paragraph

from .chips import Words
from .compound import Compound, Make, input_at, place_of
from .grid import COLUMNS, Field, Form
from .makers import check_list, choice, group, line, number, one_of, optional, pairs, rows, several
from .variants import Variant

__all__ = [
    "COLUMNS",
    "Compound",
    "Field",
    "Flag",
    "Form",
    "Line",
    "Make",
    "Paragraph",
    "Variant",
    "Words",
    "check_list",
    "choice",
    "group",
    "input_at",
    "line",
    "number",
    "one_of",
    "optional",
    "pairs",
    "place_of",
    "rows",
    "several",
]

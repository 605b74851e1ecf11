"""The inputs that a field can have, each with its settings and still waiting for its name."""

from functools import partial

from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.ui.kit.combo import Combo, Options
from tangent_builder.ui.kit.inputs import Line, Number

from .chips import CheckList, Several
from .compound import Make
from .grid import Field, Form
from .lists import Pairs, Rows
from .variants import OneOf, OptionalPart, Variant


def line(example: str = "", longest: int = 0) -> Make:
    return partial(Line, example=example, longest=longest)


def number(
    least: int = -MAX_NUMBER,
    most: int = MAX_NUMBER,
    *,
    suffix: str = "",
    at_least: str = "",
    empty: str | None = None,
) -> Make:
    return partial(Number, least=least, most=most, suffix=suffix, at_least=at_least, empty=empty)


def choice(options: Options = (), *, empty: str = "", keys_open_list: bool = False) -> Make:
    return partial(Combo, options=dict(options), empty=empty, keys_open_list=keys_open_list)


def several(options: Options, empty: str = "Add…") -> Make:
    return partial(Several, options=dict(options), empty=empty)


def check_list(options: Options) -> Make:
    return partial(CheckList, options=dict(options))


def group(*fields: Field | str, compact: bool = False, sparse: bool = False) -> Make:
    """A form inside a form."""
    return lambda name: Form(*fields, name=name, compact=compact, sparse=sparse)


def optional(part: Make) -> Make:
    return partial(OptionalPart, part=part)


def one_of(*variants: Variant) -> Make:
    return partial(OneOf, variants=variants)


def rows(noun: str, row: Make, most: int | None = None, *, compact: bool = False) -> Make:
    """`noun` follows "Add" on its button."""
    return partial(Rows, noun=noun, row=row, most=most, compact=compact)


def pairs(noun: str, key: Field, value: Field, *, compact: bool = False) -> Make:
    return partial(Pairs, noun=noun, key=key, value=value, compact=compact)

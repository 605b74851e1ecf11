"""Short ways to write the fields of an entry's form."""

from pydantic import BaseModel

from tangent_builder.ui.kit.form import Field, Make, choice, group, number, pairs
from tangent_builder.ui.kit.form.models import fields_of

from .options import Named

Fields = tuple[Field | str, ...]
_MOST = 999_999_999


def any_number(hint: str = "") -> Make:
    """The pack's own checks give the limits, in words."""
    return number(-_MOST, _MOST, empty=hint)


NUMBER = any_number()


def numbers(span: int, **labels: str) -> list[Field]:
    return [Field(key, label, NUMBER, span) for key, label in labels.items()]


def record(model: type[BaseModel], *fields: Field | str) -> Make:
    return group(*fields_of(model, *fields), sparse=True)


def one(options: Named, none: str = "") -> Make:
    """`none` names the option of picking nothing, where there is one."""
    return choice({None: none, **options} if none else options, empty="Choose…", keys_open_list=True)


def table(noun: str, key: tuple[str, Make], value: tuple[str, Make], span: int = 3) -> Make:
    """`key` and `value` are each a label and its input."""
    return pairs(noun, Field("", *key, span), Field("", *value, span))

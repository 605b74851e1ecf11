"""Fields that take their defaults and their checks from a pydantic model."""

from functools import cache, partial
from typing import Annotated, Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from tangent_builder.rulebook.schema.wording import cause_of

from .grid import Field


def fields_of(model: type[BaseModel], *fields: Field | str) -> list[Field | str]:
    """Headings, and fields for keys that the model lacks, stay as they are."""
    return [
        _from_model(model, each) if isinstance(each, Field) and each.key in model.model_fields else each
        for each in fields
    ]


def _from_model(model: type[BaseModel], field: Field) -> Field:
    info = model.model_fields[field.key]
    default = None if info.is_required() else to_jsonable_python(info.get_default(call_default_factory=True))
    check = field.check or partial(_fault, model, field.key)
    return field._replace(default=default, required=field.required or info.is_required(), check=check)


def _fault(model: type[BaseModel], key: str, value: object) -> str:
    """Of a plain value. The fields inside a list or a record have checks of their own."""
    try:
        if isinstance(value, str | int):
            _adapter(model, key).validate_python(value)
    except ValidationError as error:
        return f"It {cause_of(error.errors()[0])}."
    return ""


@cache
def _adapter(model: type[BaseModel], key: str) -> TypeAdapter[Any]:
    info = model.model_fields[key]
    annotation: Any = Annotated[info.annotation, *info.metadata, key]
    return TypeAdapter(annotation)

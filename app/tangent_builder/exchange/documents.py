"""What all of our JSON files share: a format, a version, and errors that name the place."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import pydantic_core
from pydantic import BaseModel, ValidationError

from tangent_builder.rulebook.places import path_text
from tangent_builder.rulebook.schema.wording import cause_of, place_of

from .files import FileProblem

MAX_DEPTH = 20
MAX_VALUES = 250_000
ERRORS_SHOWN = 5

M = TypeVar("M", bound=BaseModel)


def parse_json(data: bytes, source: Path | str) -> dict[str, Any]:
    if not data.strip():
        raise FileProblem(source, "is empty.")
    try:
        text = data.decode(json.detect_encoding(data))
        if _has_too_many_values(text):
            raise FileProblem(source, f"holds more than the limit of {MAX_VALUES:,} values.")
        document = json.loads(
            text, object_pairs_hook=_table, parse_float=_finite, parse_constant=_not_a_number
        )
        if not isinstance(document, dict):
            raise FileProblem(source, "is not a Tangent file: it should be one JSON table in { }.")
        _check_depth(document)
        if "\\u" in text:
            # Half of a surrogate pair can be read from JSON but never written again.
            json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileProblem(source, f"is not valid JSON: {place}: {_syntax_mistake(error)}.") from None
    except UnicodeError:
        raise FileProblem(source, "is not UTF-8 text. If it is a Tangent file, save it as UTF-8.") from None
    except RecursionError:
        raise FileProblem(source, f"is nested more than {MAX_DEPTH} levels deep.") from None
    except ValueError as error:
        raise FileProblem(source, f"cannot be used: {error}.") from None
    return document


def body_of(document: Mapping[str, Any], source: Path | str, kind: str, newest: int) -> dict[str, Any]:
    """The document without its `format` and `version`, once those show that it is a `kind` file."""
    body = dict(document)
    found, version = body.pop("format", None), body.pop("version", None)
    if found != f"tangent-{kind}":
        has = f'its format is "{str(found)[:60]}"' if found else f'it lacks "format": "tangent-{kind}"'
        raise FileProblem(source, f"is not a Tangent {kind} file: {has}.")
    # Like every other number in the file, it may be written 1, 1.0 or "1".
    if not (whole := re.fullmatch(r"([1-9][0-9]{0,8})(\.0)?", str(version))):
        raise FileProblem(source, f'needs a whole-number version, such as "version": {newest}.')
    if int(whole[1]) > newest:
        cause = f"is version {whole[1]} of the format, and this program reads up to {newest}."
        raise FileProblem(source, f"{cause} Upgrade Tangent Builder to open it.")
    return body


def validated(model: type[M], body: Mapping[str, Any], source: Path | str) -> M:
    try:
        return model.model_validate(body)
    except ValidationError as error:
        causes: dict[str, str] = {}
        errors = error.errors(include_url=False)
        # A list that lost a faulty item is also called too short, which it is not.
        holders = {each["loc"][:end] for each in errors for end in range(len(each["loc"]))}
        for each in errors:
            if each["type"] != "too_short" or each["loc"] not in holders:
                causes.setdefault(path_text(place_of(each)), cause_of(each))
        listed = [f"{place} {cause}".strip() for place, cause in causes.items()]
        more = f"; and {len(listed) - ERRORS_SHOWN} more" if len(listed) > ERRORS_SHOWN else ""
        raise FileProblem(source, f"{'; '.join(listed[:ERRORS_SHOWN])}{more}.") from None


def to_json(kind: str, version: int, body: Mapping[str, Any]) -> bytes:
    document = {"format": f"tangent-{kind}", "version": version, **body}
    try:
        return pydantic_core.to_json(document, indent=2) + b"\n"
    except pydantic_core.PydanticSerializationError as error:  # Half of a letter is all that can cause it.
        raise UnicodeError(str(error)) from None


def _has_too_many_values(text: str) -> bool:
    """Counted before parsing, since a value of 3 bytes takes up to 100 in memory."""
    if len(text) <= MAX_VALUES:
        return False
    text = text.replace("\\\\", "").replace('\\"', "")
    # A value has at most four quotation marks, with those of its key.
    if text.count('"') > 4 * MAX_VALUES:
        return True
    unquoted = "".join(text.split('"')[::2])
    return sum(map(unquoted.count, ",[{")) > MAX_VALUES


def _syntax_mistake(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].strip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "the file stops short, as if it was cut off"
    if rest.startswith(("//", "/*")):
        return "JSON allows no comments"
    if before.endswith(",") and rest.startswith(("}", "]")):
        return f"remove the comma before {rest[0]}"
    if not before:
        return f"a Tangent file starts with {{, and this starts with {rest[:12]!r}"
    return error.msg.removesuffix(" at")


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise ValueError(f'the key "{key}" stands twice in one table, and only one could count')
    return table


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a number")


def _finite(text: str) -> float:
    return number if abs(number := float(text)) < float("inf") else _not_a_number("infinity")


def _check_depth(document: dict[str, Any]) -> None:
    level: list[Any] = [document]
    for _ in range(MAX_DEPTH - 1):
        level = [
            item
            for node in level
            for item in (node.values() if type(node) is dict else node)
            if type(item) is dict or type(item) is list
        ]
        if not level:
            return
    if any(level):
        raise RecursionError

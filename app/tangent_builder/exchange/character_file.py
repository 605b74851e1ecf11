"""The character file, on its own or attached to a sheet."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ..rules.character import FORMAT_VERSION, Character
from .documents import body_of, parse_json, to_json, validated
from .files import read_bytes, safe_stem, write_bytes

SUFFIX = ".tangent.json"


def read_character(path: Path) -> Character:
    """Reads a character file or a sheet PDF. Raises FileProblem."""
    return read_with_report(path)[0]


def read_with_report(path: Path) -> tuple[Character, list[str]]:
    """The character, and what reading it changed or guessed: nothing, for a file of our own."""
    data = read_bytes(path)
    if data.startswith(b"%PDF-"):
        from .attachment import attached_character

        data = attached_character(data, path)
    return parse_character(data, path), []


def parse_character(data: bytes, source: Path | str) -> Character:
    body = body_of(parse_json(data, source), source, "character", FORMAT_VERSION)
    return validated(Character, body, source)


def dump_character(character: Character) -> bytes:
    return to_json("character", FORMAT_VERSION, _plain(character))


def write_character(character: Character, path: Path) -> None:
    write_bytes(path, dump_character(character))


def file_name(character: Character, suffix: str = SUFFIX) -> str:
    return safe_stem(character.name) + suffix


def _plain(value: Any) -> Any:
    """Keys in the schema's order and tables sorted, so that files diff well; defaults are left out."""
    if isinstance(value, BaseModel):
        known = {
            field.alias or name: _plain(getattr(value, name))
            for name, field in type(value).model_fields.items()
            if getattr(value, name) != field.get_default(call_default_factory=True)
        }
        return known | (value.model_extra or {})
    if isinstance(value, dict):
        return {key: _plain(value[key]) for key in sorted(value)}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value

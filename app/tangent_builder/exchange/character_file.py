"""The character file, and the way in for Folio's exports."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import PydanticSerializationError

from tangent_builder.character.model import FORMAT_VERSION, MAX_ENTRIES, Character
from tangent_builder.character.workload import MAX_JUDGED, entries_judged

from .documents import body_of, parse_json, to_json, validated
from .files import FileProblem, check_size, safe_stem, write_bytes
from .import_report import ImportReport
from .kinds import is_from_folio

SUFFIX = ".tangent.json"
ATTACHMENT_NAME = "character.tangent.json"
MAX_LETTERS = 3_000_000


def parse_with_report(data: bytes, source: Path | str) -> tuple[Character, ImportReport]:
    """A character file or a Folio export, and what reading it changed or guessed. Raises FileProblem."""
    document = parse_json(data, source)
    if is_from_folio(document):
        from .folio.convert import import_folio

        character, report = import_folio(document, source)
        readable_dump(character, source)
        return character, report
    return _character(document, data, source), ImportReport()


def parse_character(data: bytes, source: Path | str) -> Character:
    return _character(parse_json(data, source), data, source)


def _character(document: dict[str, Any], data: bytes, source: Path | str) -> Character:
    character = validated(Character, body_of(document, source, "character", FORMAT_VERSION), source)
    check_size(data, source)
    if len(data) > MAX_LETTERS and _letters(document) - len(character.portrait) > MAX_LETTERS:
        raise FileProblem(source, f"holds more than the limit of {MAX_LETTERS:,} characters of text in all.")
    if _may_be_too_much_to_judge(character, data) and (judged := entries_judged(character)) > MAX_JUDGED:
        raise FileProblem(
            source,
            f"has too many entries for its {len(character.awards)} awards: counted once at each award, "
            f"they come to {judged:,}, and the limit is {MAX_JUDGED:,}. Merge some awards.",
        )
    return character


def _most_entries(data: bytes) -> int:
    """Far quicker than counting them."""
    return sum(map(data.count, b",[{"))


def _may_be_too_much_to_judge(character: Character, data: bytes) -> bool:
    return bool(character.awards) and (len(character.awards) + 1) * _most_entries(data) > MAX_JUDGED


def _letters(value: object) -> int:
    if isinstance(value, dict):
        return sum(len(key) + _letters(item) for key, item in value.items())
    if isinstance(value, list):
        return sum(map(_letters, value))
    return len(value) if isinstance(value, str) else 0


def dump_character(character: Character) -> bytes:
    return to_json("character", FORMAT_VERSION, _plain(character))


def readable_dump(character: Character, source: Path | str) -> bytes:
    """Raises FileProblem if it could not be read again."""
    try:
        data = dump_character(character)
    except UnicodeError:
        raise FileProblem(source, "holds half of a letter, which cannot be written.") from None
    parse_character(data, source)
    return data


def limit_passed(character: Character) -> str:
    """Why it is too large for a file, or nothing. One of ordinary size is cleared at a glance."""
    with suppress(PydanticSerializationError):
        data = character.model_dump_json(exclude={"portrait"}, exclude_unset=True, warnings=False).encode()
        short = len(data) < MAX_LETTERS // 2 and _most_entries(data) <= MAX_ENTRIES
        if short and not _may_be_too_much_to_judge(character, data):
            return ""
    try:
        readable_dump(character, character.title)
    except FileProblem as problem:
        return problem.cause
    return ""


def write_character(character: Character, path: Path) -> None:
    write_bytes(path, readable_dump(character, path))


def file_name(character: Character, suffix: str = SUFFIX) -> str:
    return safe_stem(character.name) + suffix


@cache
def _fields(model: type[BaseModel]) -> list[tuple[str, str, Any]]:
    """Each one's name, key and default. Defaults are slow to make, and every edit is saved."""
    fields = model.model_fields.items()
    return [(name, each.alias or name, each.get_default(call_default_factory=True)) for name, each in fields]


def _plain(value: Any) -> Any:
    """Keys in the schema's order and tables sorted, so that files diff well; defaults are left out."""
    if isinstance(value, int | str):
        return value
    if isinstance(value, BaseModel):
        given, held = value.__pydantic_fields_set__, value.__dict__
        known = {
            key: plain
            for name, key, default in _fields(type(value))
            # A part is at its default if nothing of it is written, which is much quicker than comparing.
            if name in given and (isinstance(default, BaseModel) or held[name] != default)
            if (plain := _plain(held[name])) or not isinstance(default, BaseModel)
        }
        return known | (value.model_extra or {})
    if isinstance(value, dict):
        return {key: _plain(value[key]) for key in sorted(value)}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value

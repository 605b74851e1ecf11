"""Telling what a file is by what it holds, whatever it is called."""

from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Any

from .documents import parse_json
from .files import HEAD_BYTES, FileProblem, read_bytes, read_head

BACKUP_MARK = b"TNGT"
"""SQLite's application id in a backup that was exported."""
_MARK_AT, _PDF_STARTS_WITHIN = 68, 1024
_SKIPPED_AT_START = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
_OFFICE_PARTS = (b"[Content_Types].xml", b"mimetypeapplication/", b"_rels/.rels")
_OTHER_ARCHIVES = (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b", b"BZh9", b"\xfd7zXZ")


class FileKind(Enum):
    """Each value is the kind in words."""

    CHARACTER = "a character file"
    FOLIO = "a Folio export"
    CAMPAIGN = "a campaign file"
    REPLY = "a GM's reply"
    ENCOUNTER = "an encounter file"
    PACK = "a homebrew pack"
    BACKUP = "a backup of a library"
    DATABASE = "a library or another database"
    PDF = "a PDF"
    ZIP = "a zip"
    ARCHIVE = "an archive that is not a zip"
    BROKEN_JSON = "a damaged JSON file"
    EMPTY = "empty"
    OTHER = "not a Tangent file"


_FORMATS = {
    "tangent-character": FileKind.CHARACTER,
    "tangent-campaign": FileKind.CAMPAIGN,
    "tangent-reply": FileKind.REPLY,
    "tangent-encounter": FileKind.ENCOUNTER,
    "tangent-pack": FileKind.PACK,
}


def kind_of_file(path: Path) -> FileKind:
    """Raises FileProblem."""
    head = read_head(path)
    return kind_of_data(read_bytes(path) if starts_as_json(head) and len(head) == HEAD_BYTES else head)


def kind_of_data(data: bytes) -> FileKind:
    """Only JSON needs more than the start of the file."""
    if not starts_as_json(data):
        return binary_kind(data)
    with suppress(FileProblem):
        document = parse_json(data, "")
        return (
            FileKind.FOLIO
            if is_from_folio(document)
            else _FORMATS.get(str(document.get("format")), FileKind.OTHER)
        )
    return FileKind.BROKEN_JSON


def binary_kind(data: bytes) -> FileKind:
    """OTHER for any JSON."""
    if data.startswith(b"SQLite format 3\0"):
        return FileKind.BACKUP if data.startswith(BACKUP_MARK, _MARK_AT) else FileKind.DATABASE
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        is_document = any(part in data[:_PDF_STARTS_WITHIN] for part in _OFFICE_PARTS)
        return FileKind.OTHER if is_document else FileKind.ZIP
    if data.startswith(_OTHER_ARCHIVES) or data.startswith(b"ustar", 257):
        return FileKind.ARCHIVE
    if b"%PDF-" in data[:_PDF_STARTS_WITHIN] and not starts_as_json(data):
        return FileKind.PDF
    return FileKind.OTHER if data else FileKind.EMPTY


def starts_as_json(data: bytes) -> bool:
    start = data[:HEAD_BYTES].lstrip(_SKIPPED_AT_START)
    return start.startswith(b"{") and not start.startswith(b"{\\rtf")


def is_from_folio(document: dict[str, Any]) -> bool:
    if str(document.get("format")).startswith("tangent-"):
        return False
    return (
        "char-name" in document or "starting-cp" in document or document.get("type") == "TangentStoryElement"
    )

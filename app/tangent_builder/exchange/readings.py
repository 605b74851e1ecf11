"""Every character in the files, folders, zips and PDFs that a person points at, and what was passed over."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tangent_builder.character.model import Character
from tangent_builder.text import either

from .character_file import ATTACHMENT_NAME, parse_with_report
from .files import HEAD_BYTES, FileProblem, cause_of, read_bytes, read_head
from .import_report import ImportReport
from .kinds import FileKind, binary_kind, kind_of_data, starts_as_json
from .zip_file import MAX_MEMBERS, UnpackingBudget, members

MAX_NESTING = 3
_PDFS_END_TO_END = re.compile(rb"(?<=%%EOF)\s{0,8}(?=%PDF-)")
_ZIP_NAME = re.compile(r"\.z(ip|\d{2,3}|ip\.\d{3})$", re.IGNORECASE)
# What systems put into folders and zips by themselves.
_LITTER = (".ds_store", "thumbs.db", "desktop.ini", "__macosx", ".localized")
_MARKS = (b"tangent-character", b'"char-name"')
_NO_FILE = (
    "Only a sheet's last page holds the character. Printing to PDF drops it, and so can joining PDFs "
    "or saving in some viewers; use the sheet as it was exported."
)


@dataclass(frozen=True)
class Reading:
    """A character, or why a file that should hold one does not, or something that was not looked at."""

    source: str
    character: Character | None = None
    report: ImportReport = field(default_factory=ImportReport)
    """What reading it changed or guessed: nothing, for a file of our own."""
    written: float = 0
    """The file's date."""
    cause: str = ""
    skipped: bool = False
    kind: FileKind | None = None
    """Of a file that was skipped."""

    @property
    def message(self) -> str:
        return f"{self.source}: {self.cause}"


class FoundFile(NamedTuple):
    """A file that has yet to be read. One that was not `named` came from a folder, and may be anything."""

    path: Path
    named: bool
    known: Reading | None = None


def read_character(path: Path) -> Character:
    """From a character file, a sheet PDF, a Folio export or a zip of one. Raises FileProblem."""
    return read_with_report(path)[0]


def read_with_report(path: Path) -> tuple[Character, ImportReport]:
    found = [each for each in read_file(FoundFile(path, named=True)) if not each.skipped]
    if bad := next((each for each in found if not each.character), None):
        raise FileProblem(bad.source, bad.cause)
    characters = [each.character for each in found if each.character]
    if len(characters) > 1:
        names = either([each.title for each in characters[:8]] + ["others"] * (len(characters) > 8), "and")
        raise FileProblem(path, f"holds {len(characters)} characters, and one is needed here: {names}.")
    return characters[0], found[0].report


def read_all(paths: Iterable[Path]) -> Iterator[Reading]:
    """One bad file never stops the rest."""
    for found in find_files(paths):
        yield from read_file(found)


def find_files(paths: Iterable[Path]) -> list[FoundFile]:
    """Each file once."""
    found: dict[Path, FoundFile] = {}
    for given in paths:
        # Path.is_dir raises where access is denied.
        for each in _in_folder(given) if os.path.isdir(given) else [FoundFile(given, named=True)]:  # noqa: PTH112
            if each.named or each.path not in found:
                found[each.path] = each
    return list(found.values())


def read_file(found: FoundFile) -> Iterator[Reading]:
    path, source = found.path, str(found.path)
    if found.known:
        yield found.known
        return
    try:
        data = read_bytes(path) if found.named else read_head(path)
        if not found.named and len(data) == HEAD_BYTES and _is_worth_reading(data, source):
            data = read_bytes(path)
        written = min(path.stat().st_mtime, time.time())
        yield from _Unpacker(written).read(data, source, named=found.named)
    except FileProblem as problem:
        yield Reading(source, cause=problem.cause)
    except Exception as fault:
        yield Reading(source, cause=our_fault(fault))


def our_fault(fault: Exception) -> str:
    """For an error that no file should be able to cause, so that the other files are still judged."""
    return f"met a fault in Tangent Builder ({type(fault).__name__}: {fault}). Please report it."


def _in_folder(given: Path) -> list[FoundFile]:
    found: list[FoundFile] = []

    def note(path: Path, cause: str, *, skipped: bool = True) -> None:
        found.append(FoundFile(path, False, Reading(str(path), cause=cause, skipped=skipped)))

    def report(error: OSError) -> None:
        note(Path(error.filename), f"cannot be read: {cause_of(error)}.", skipped=False)

    for folder, subfolders, names in os.walk(given, onerror=report):
        for name in (*subfolders, *names):
            path = Path(folder, name)
            if _is_litter(name):
                continue
            if name.startswith("."):
                note(path, "is hidden.")
            elif os.path.isdir(path):  # noqa: PTH112
                if path.is_symlink():
                    note(path, "is a link to a folder.")
            elif os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
                note(path, "is not an ordinary file.")
            else:
                found.append(FoundFile(path, named=False))
        subfolders[:] = [name for name in subfolders if not name.startswith(".") and not _is_litter(name)]
    found.sort(key=lambda each: each.path.parts)  # Paths themselves sort otherwise on Windows.
    if all(reading.skipped for each in found for reading in read_file(each)):
        note(given, "is a folder with no character files or sheet PDFs in it.", skipped=False)
    return found


def _is_litter(name: str) -> bool:
    return name.casefold() in _LITTER or name.startswith("._")


def _is_worth_reading(head: bytes, source: str) -> bool:
    return (
        starts_as_json(head) or binary_kind(head) in (FileKind.PDF, FileKind.ZIP) or _is_meant(head, source)
    )


def _is_meant(data: bytes, source: str) -> bool:
    """Whether a file that gave no character was meant to. A second download is "kira.tangent (1).json"."""
    name, kind = Path(source).name.casefold(), kind_of_data(data)
    if kind in (
        FileKind.CAMPAIGN,
        FileKind.REPLY,
        FileKind.ENCOUNTER,
        FileKind.PACK,
        FileKind.BACKUP,
        FileKind.DATABASE,
    ):
        return False
    if name.endswith(".json") and (kind in (FileKind.EMPTY, FileKind.BROKEN_JSON) or "_persona" in name):
        return True
    return (
        kind in (FileKind.CHARACTER, FileKind.FOLIO, FileKind.ARCHIVE)
        or name.endswith(".pdf")
        or bool(_ZIP_NAME.search(name))
        or (".tangent" in name and ".json" in name)
        or any(mark in data[:HEAD_BYTES].replace(b"\0", b"") for mark in _MARKS)
    )


def _misnamed(data: bytes, source: str) -> str:
    """Why a file is not the zip or PDF that its name says, if that is why it was not read."""
    kind = binary_kind(data)
    if _ZIP_NAME.search(source) and kind in (FileKind.OTHER, FileKind.PDF):  # A part can start with either.
        return "is one part of a split zip, or is damaged. Unpack all the parts, or ask for it again."
    if source.lower().endswith(".pdf") and kind is FileKind.OTHER and not starts_as_json(data):
        return "is named as a PDF, and is not one. Ask for it again."
    return ""


class _Unpacker:
    """Reads one file, and all that is packed in it."""

    def __init__(self, written: float) -> None:
        self._written, self._budget, self._depth = written, UnpackingBudget(), 0

    def read(self, data: bytes, source: str, *, named: bool) -> Iterator[Reading]:
        kind = binary_kind(data)
        try:
            if kind in (FileKind.PDF, FileKind.ZIP):
                yield from self._container(data, source, kind)
            elif kind is FileKind.ARCHIVE:
                raise FileProblem(source, f"is {kind.value}. Unpack it, and use the folder.")
            elif kind in (FileKind.BACKUP, FileKind.DATABASE):
                raise FileProblem(
                    source, f"is {kind.value}, not a character. Import it to open what it holds."
                )
            else:
                yield Reading(source, *parse_with_report(data, source), self._written)
        except FileProblem as problem:
            if named or kind is FileKind.ZIP or kind is FileKind.PDF or _is_meant(data, source):
                yield Reading(source, cause=_misnamed(data, source) or problem.cause)
            else:
                kind = kind_of_data(data)
                yield Reading(source, cause=f"is {kind.value}.", skipped=True, kind=kind)

    def _container(self, data: bytes, source: str, kind: FileKind) -> Iterator[Reading]:
        if self._depth == MAX_NESTING:
            raise FileProblem(source, f"is packed more than {MAX_NESTING} levels deep. Unpack it.")
        self._depth += 1
        try:
            if kind is FileKind.ZIP:
                yield from self._zip(data, source)
            elif len(parts := _PDFS_END_TO_END.split(data, MAX_MEMBERS)) == 1:
                yield from self._pdf(data, source)
            else:
                self._budget.take(len(parts), 0, source)
                for number, part in enumerate(parts, 1):
                    yield from self.read(part, f"{source}, PDF {number}", named=True)
        finally:
            self._depth -= 1

    def _zip(self, data: bytes, source: str) -> Iterator[Reading]:
        any_judged = False
        for name, content, written in members(data, source, self._budget):
            self._written = written
            if any(map(_is_litter, name.split("/"))):
                continue
            if isinstance(content, FileProblem):
                readings: Iterable[Reading] = [Reading(f"{source}/{name}", cause=content.cause)]
            else:
                readings = self.read(content, f"{source}/{name}", named=False)
            for reading in readings:
                any_judged |= not reading.skipped
                yield reading
        if not any_judged:
            raise FileProblem(source, "is a zip with no character files or sheet PDFs in it.")

    def _pdf(self, data: bytes, source: str) -> Iterator[Reading]:
        from .sheet_file import read_pdf

        ranges, loose = read_pdf(data, source, self._budget)
        on_pages = {file.data for each in ranges for file in each.files}
        loose = list({file.data: file for file in loose if file.data not in on_pages}.values())
        alone = sum(each.is_sheet for each in ranges) <= 1

        def attached(name: str, content: bytes, place: str) -> Iterator[Reading]:
            ours = name == ATTACHMENT_NAME
            return self.read(content, place if ours else f"{place}/{name}", named=ours)

        found = [reading for name, content in loose for reading in attached(name, content, source)]
        unclaimed = [each.character.title for each in found if each.character]
        bare = [each for each in ranges if each.is_sheet and not each.files]
        for pages in ranges:
            place = f"{source}, {pages}"
            for name, content in pages.files:
                found += attached(name, content, source if alone else place)
            if not (pages.is_sheet or pages.files):
                found.append(Reading(place, cause="not part of a Tangent sheet.", skipped=True))
            elif pages in bare and not alone and not _claim(pages.title, unclaimed):
                whose = f"the sheet of {pages.title}" if pages.title else "a sheet"
                found.append(Reading(place, cause=f"{whose} has no character attached. {_NO_FILE}"))
        if all(each.skipped for each in found):
            raise FileProblem(source, f"is a PDF with no character attached. {_NO_FILE}")
        yield from found


def _claim(header: str, titles: list[str]) -> bool:
    """Takes from the list the character whose name the header shows, perhaps cut short."""
    shown = "".join(header.split()).removesuffix("…")
    for title in titles:
        whole = "".join(title.split())
        # A name that is drawn as outlines leaves no text.
        if whole == shown or (whole.startswith(shown) and (header.endswith("…") or not title.isascii())):
            titles.remove(title)
            return True
    return False

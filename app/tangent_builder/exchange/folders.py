"""Finding the characters among the files and folders that a person points at."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..rules.character import Character
from .character_file import read_with_report
from .files import FileProblem, read_bytes


def read_characters(paths: Iterable[Path]) -> Iterator[tuple[Path, Character | FileProblem, list[str]]]:
    """Each file once, with its character or why it has none, and what importing it changed.

    One bad file never stops the rest.
    """
    for path, problem in find_characters(paths).items():
        try:
            found, imported = (problem, []) if problem else read_with_report(path)
            yield path, found, imported
        except FileProblem as unreadable:
            yield path, unreadable, []
        except Exception as fault:
            yield path, our_fault(path, fault), []


def our_fault(path: Path, fault: Exception) -> FileProblem:
    """For an error that no file should be able to cause, so that the other files are still judged."""
    return FileProblem(
        path, f"met a fault in Tangent Builder ({type(fault).__name__}: {fault}). Please report it."
    )


def find_characters(paths: Iterable[Path]) -> dict[Path, FileProblem | None]:
    """Each file once, unread. A folder that is empty or cannot be listed comes with its problem."""
    return dict(found for given in paths for found in _files(given))


def _files(given: Path) -> list[tuple[Path, FileProblem | None]]:
    if not os.path.isdir(given):  # noqa: PTH112 (Path.is_dir raises where access is denied)
        return [(given, None)]
    found: dict[Path, FileProblem | None] = {}

    def report(error: OSError) -> None:
        found[Path(error.filename)] = FileProblem(error.filename, f"cannot be read: {error.strerror}.")

    for folder, subfolders, names in os.walk(given, onerror=report):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        found |= dict.fromkeys(filter(_is_meant_as_character, (Path(folder, name) for name in names)))
    if not found:
        return [(given, FileProblem(given, "is a folder with no character files or sheet PDFs in it."))]
    return [(path, found[path]) for path in sorted(found)]


def _is_meant_as_character(path: Path) -> bool:
    name = path.name.casefold()
    if name.startswith(".") or not name.endswith((".json", ".pdf")):
        return False
    # A second download is named like "kira.tangent (1).json", and people rename files to "kira.json".
    if name.endswith(".pdf") or ".tangent" in name or "_persona" in name:
        return True
    try:
        data = read_bytes(path)
    except FileProblem:
        return True
    return b'"tangent-character"' in data or b'"char-name"' in data

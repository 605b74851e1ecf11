"""Whether an output may take the place of the file that has its name."""

import os
from pathlib import Path

from tangent_builder.home import LIBRARY_FILE, belongs_to_library

from .documents import parse_json
from .files import FileProblem, read_bytes
from .kinds import FileKind, kind_of_file

_NAMED_KINDS = (FileKind.CHARACTER, FileKind.CAMPAIGN, FileKind.PACK, FileKind.ENCOUNTER)


class WouldReplace(FileProblem):
    """The file is of the right kind, and is somebody else's. The person may still say to replace it."""


def check_destination(path: Path, kind: FileKind, data: bytes = b"", *, force: bool = False) -> None:
    """Raises FileProblem for the library or a file of another kind, and WouldReplace unless `force`.

    `data` is what will be written, for a kind that has an id or a name.
    """
    if belongs_to_library(path):
        raise FileProblem(path, "is your library, or is kept with it. Choose another name.")
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where access is denied)
        return
    found = kind_of_file(path)
    if found is FileKind.BACKUP and path.name == LIBRARY_FILE:
        found = FileKind.DATABASE
    if found is FileKind.EMPTY or (found is kind and kind not in _NAMED_KINDS):
        return
    if found is kind:
        old, new = parse_json(read_bytes(path), path), parse_json(data, path)
        key = "id" if old.get("id") and new.get("id") else "name"
        if old.get(key, "") != new.get(key, "") and not force:
            name = str(old.get("name") or "")[:100]
            other = "another one, with no name" if not name else f'"{name}"'
            if name == new.get("name"):
                other = f'another one that is also called "{name}"'
            raise WouldReplace(path, f"holds {other}.")
    elif found is FileKind.BROKEN_JSON and kind in _NAMED_KINDS:
        if not force:
            raise WouldReplace(path, f"is {found.value}.")
    else:
        raise FileProblem(
            path, f"is {found.value}, and is not replaced by {kind.value}. Choose another name."
        )

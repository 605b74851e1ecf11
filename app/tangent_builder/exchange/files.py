"""Reading and writing users' files, with errors that name the file and the cause."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MAX_FILE_BYTES = 32 * 1024 * 1024
HEAD_BYTES = 64 * 1024
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class FileProblem(Exception):
    """A file cannot be read or written. The text is fit to show to a person."""

    def __init__(self, source: Path | str, cause: str) -> None:
        super().__init__(f"{source}: {cause}")
        self.cause = cause


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # Asking for the most at once would set that much memory aside for every file.
            data = file.read(HEAD_BYTES)
            if len(data) == HEAD_BYTES:
                data += file.read(MAX_FILE_BYTES + 1 - HEAD_BYTES)
    except OSError as error:
        raise FileProblem(path, f"cannot be read: {error.strerror}.") from None
    check_size(data, path)
    return data


def check_size(data: bytes, source: Path | str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise FileProblem(source, f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")


def read_head(path: Path) -> bytes:
    """Enough to tell what kind of file it is."""
    try:
        with path.open("rb") as file:
            return file.read(HEAD_BYTES)
    except OSError as error:
        raise FileProblem(path, f"cannot be read: {error.strerror}.") from None


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a new file to write, which then takes the path's place. If that fails, the old one is intact."""
    target = Path(os.path.realpath(path))  # Path.resolve raises on a loop of links.
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        try:
            draft.touch(exist_ok=False)
            yield draft
            flush(draft)
            if target.exists():
                if not target.is_file():
                    raise FileProblem(path, "cannot be written: it is not an ordinary file.")
                if not os.access(target, os.W_OK):
                    raise FileProblem(path, "cannot be written: it is read-only.")
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileProblem(path, f"cannot be written: {error.strerror}.") from None


def flush(path: Path) -> None:
    """Returns once the file is on the disk."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def safe_stem(name: str) -> str:
    """A file name made from a person's text, valid on every platform and never a path."""
    stem = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]+', " ", name).encode()[:150].decode(errors="ignore")
    stem = " ".join(stem.split()).strip(". ") or "character"
    return f"_{stem}" if _RESERVED_ON_WINDOWS.match(stem) else stem

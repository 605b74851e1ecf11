"""Reading and writing users' files, with errors that name the file and the cause."""

import errno
import os
import re
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "darwin":
    import fcntl

MAX_FILE_BYTES = 32 * 1024 * 1024
HEAD_BYTES = 64 * 1024
ON_WINDOWS = sys.platform == "win32"
_RESERVED_ON_WINDOWS = re.compile(r"(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)
_LONGEST_PATH_ON_WINDOWS = 259
_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.3)


class FileProblem(Exception):
    """A file cannot be read or written. The text is fit to show to a person."""

    def __init__(self, source: Path | str, cause: str) -> None:
        super().__init__(f"{source}: {cause}")
        self.cause = cause


def cause_of(error: OSError) -> str:
    """With no full stop. Windows has one error for many causes, so there the file is looked at."""
    path = str(error.filename2 or error.filename or "")
    if ON_WINDOWS and error.errno == errno.EACCES:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
            return "it is a folder"
        if os.path.isfile(path) and os.access(path, os.W_OK):  # noqa: PTH113
            return "it is open in another program, or you lack permission. Close it there and try again"
    if ON_WINDOWS and error.errno in (errno.ENOENT, errno.EINVAL) and path:
        if {"*", "?"} & set(Path(path).name) and not error.filename2:
            return "no file has a name like that"
        if len(os.path.abspath(path)) > _LONGEST_PATH_ON_WINDOWS and not os.path.exists(path):  # noqa: PTH100, PTH110
            return f"its path is longer than the {_LONGEST_PATH_ON_WINDOWS} characters that Windows allows"
    return error.strerror or str(error)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # Asking for the most at once would set that much memory aside for every file.
            data = file.read(HEAD_BYTES)
            if len(data) == HEAD_BYTES:
                data += file.read(MAX_FILE_BYTES + 1 - HEAD_BYTES)
    except OSError as error:
        raise FileProblem(path, f"cannot be read: {cause_of(error)}.") from None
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
        raise FileProblem(path, f"cannot be read: {cause_of(error)}.") from None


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
            move(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileProblem(path, f"cannot be written: {cause_of(error)}.") from None


def move(source: Path, target: Path) -> None:
    """Replaces the target. Windows refuses while either is open, as a new file is while it is scanned."""
    for seconds in _RETRY_SECONDS if ON_WINDOWS else ():
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def flush(path: Path) -> None:
    """Returns once the file is on the disk."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # There a plain sync stops at the drive's cache.
            with suppress(OSError):  # A network share may have no other kind.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def safe_stem(name: str) -> str:
    """A file name made from a person's text, valid on every platform and never a path."""
    stem = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]+', " ", name).encode()[:150].decode(errors="ignore")
    stem = " ".join(stem.split()).strip(". ") or "character"
    return f"_{stem}" if _RESERVED_ON_WINDOWS.match(stem) else stem

"""Reading and writing users' files, with errors that name the file and the cause."""

import os
import re
import secrets
from pathlib import Path

MAX_FILE_BYTES = 32 * 1024 * 1024
_USUAL_BYTES = 64 * 1024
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
            data = file.read(_USUAL_BYTES)
            if len(data) == _USUAL_BYTES:
                data += file.read(MAX_FILE_BYTES + 1 - _USUAL_BYTES)
    except OSError as error:
        raise FileProblem(path, f"cannot be read: {error.strerror}.") from None
    check_size(data, path)
    return data


def check_size(data: bytes, source: Path | str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise FileProblem(source, f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")


def write_bytes(path: Path, data: bytes) -> None:
    """All or nothing: if it fails, a file that was there before is intact."""
    target = Path(os.path.realpath(path))  # Path.resolve raises on a loop of links.
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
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


def safe_stem(name: str) -> str:
    """A file name made from a person's text, valid on every platform and never a path."""
    stem = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]+', " ", name).encode()[:150].decode(errors="ignore")
    stem = " ".join(stem.split()).strip(". ") or "character"
    return f"_{stem}" if _RESERVED_ON_WINDOWS.match(stem) else stem

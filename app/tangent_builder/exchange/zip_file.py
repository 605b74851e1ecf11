"""The files in a zip, read in memory and within limits."""

import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from .files import MAX_FILE_BYTES, FileProblem

MAX_MEMBERS = 2_000
MAX_UNPACKED_BYTES = 256 * 2**20
_UTF_8 = 0x800
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OSError, OverflowError, RuntimeError)


@dataclass
class UnpackingBudget:
    """What one file may still unpack to, with all that is nested in it."""

    members: int = MAX_MEMBERS
    size: int = MAX_UNPACKED_BYTES

    def take(self, members: int, size: int, source: str) -> None:
        if members > self.members or size > self.size:
            most = f"{MAX_MEMBERS:,} files, and {MAX_UNPACKED_BYTES // 2**20} MB unpacked"
            raise FileProblem(source, f"holds more than the limit of {most}. Split it, or unpack it.")
        self.members, self.size = self.members - members, self.size - size


def members(
    data: bytes, source: str, allowance: UnpackingBudget
) -> Iterator[tuple[str, bytes | FileProblem, float]]:
    """Each one's name, content and date. Raises FileProblem for the zip as a whole."""
    # Counted before the list is parsed, which for a million entries is slow.
    UnpackingBudget().take(data.count(b"PK\1\2"), 0, source)
    try:
        archive = ZipFile(BytesIO(data))
    except _DAMAGE:
        raise FileProblem(source, "is a zip that is damaged or cut short. Ask for it again.") from None
    files = sorted((each for each in archive.infolist() if each.filename[-1:] != "/"), key=_name)
    allowance.take(len(files), sum(f.file_size for f in files if f.file_size <= MAX_FILE_BYTES), source)
    for member in files:
        written = time.mktime((*member.date_time, 0, 0, -1))
        yield _name(member), _content(archive, member, f"{source}/{_name(member)}"), written


def _name(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF_8:
        # A Mac and `zip` write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _content(archive: ZipFile, member: ZipInfo, source: str) -> bytes | FileProblem:
    if member.file_size > MAX_FILE_BYTES:
        return FileProblem(source, f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    if member.flag_bits & 1:
        return FileProblem(source, "is locked with a password. Unpack the zip, and use the folder.")
    # Python puts no bound on what the other methods unpack to.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return FileProblem(source, "is packed by an unusual method. Unpack the zip, and use the folder.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except _DAMAGE:
        return FileProblem(source, "is damaged inside the zip. Ask for it again.")

"""The log file, which keeps what the window says on standard error, since few start it from a terminal."""

import faulthandler
import io
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from typing import BinaryIO, TextIO

from tangent_builder.home import LOG_FILE, data_home

KEPT_BYTES = 256 * 1024
"""Of earlier runs. This run adds at most as much again."""


@contextmanager
def logging_errors() -> Iterator[None]:
    """Crashes too. A log that cannot be written stops nothing."""
    with ExitStack() as stack:
        with suppress(OSError):
            file = stack.enter_context(_opened())
            stack.enter_context(redirect_stderr(_LoggedErrors(sys.stderr, file)))
            if not faulthandler.is_enabled():
                faulthandler.enable(file, all_threads=False)
                stack.callback(faulthandler.disable)
        yield


@contextmanager
def _opened() -> Iterator[BinaryIO]:
    path = data_home() / LOG_FILE
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size > KEPT_BYTES:
        path.write_bytes(path.read_bytes()[-KEPT_BYTES // 2 :])
    with path.open("ab", buffering=0) as file:
        when, python = time.strftime("%Y-%m-%d %H:%M:%S"), sys.version.split()[0]
        file.write(f"--- Started {when}, with Python {python} on {sys.platform}\n".encode())
        yield file


class _LoggedErrors(io.StringIO):
    def __init__(self, stream: TextIO | None, file: BinaryIO) -> None:
        super().__init__()
        self._stream, self._file, self._room = stream, file, KEPT_BYTES

    def write(self, text: str, /) -> int:
        # A fault in painting comes again with every frame.
        data = text.encode(errors="backslashreplace")[: self._room]
        self._room -= len(data)
        with suppress(OSError):
            self._file.write(data)
        if self._stream:
            with suppress(OSError):
                self._stream.write(text)
                self._stream.flush()
        return len(text)

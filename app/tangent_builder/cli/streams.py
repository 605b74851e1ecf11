"""Standard output and error when they go to a pipe, to a file or nowhere."""

import atexit
import errno
import io
import os
import sys
from typing import Any, TextIO

if sys.platform == "win32":
    import ctypes

_EXIT_ERROR = 2
_ERROR_ICON = 0x10
# Windows calls a pipe with no reader an invalid argument.
_READER_LEFT = (errno.EPIPE, errno.EINVAL)


def prepare_streams() -> None:
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)
    if sys.stderr is None:  # The windowed program was given a command, or several files.
        errors = sys.stderr = io.StringIO()
        atexit.register(lambda: alert(errors.getvalue().strip()))


def alert(message: str) -> None:
    """Windows gives a windowed program no standard error, so it shows a box, which needs no Qt."""
    if message and sys.__stderr__ is None:
        _show_box(message)


def _show_box(message: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, "Tangent Builder", _ERROR_ICON)


def _prepared(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    # A name may hold letters that the terminal's encoding lacks.
    stream.reconfigure(errors="backslashreplace")
    if stream.isatty() or stream not in (sys.__stdout__, sys.__stderr__):
        return stream
    # Windows would use its old code page, which lacks even the minus sign.
    in_utf8 = sys.platform == "win32" and not os.getenv("PYTHONIOENCODING")
    output = io.BufferedWriter(_Output(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(
        output, "utf-8" if in_utf8 else stream.encoding, stream.errors, line_buffering=True
    )


class _Output(io.FileIO):
    """Ends the command when it takes no more: quietly if the reader has had enough, as `head` does."""

    _failed = False

    def write(self, data: Any, /) -> int:
        if self._failed:
            return len(data)  # Python flushes once more as it exits.
        try:
            return super().write(data)
        except OSError as error:
            self._failed = True
            if error.errno not in _READER_LEFT and self.fileno() == 1:
                print(f"Error: The output cannot be written: {error.strerror}.", file=sys.stderr)
            sys.exit(_EXIT_ERROR)

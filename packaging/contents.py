"""Which of the things that PyInstaller finds stay out of the app."""

import re
from pathlib import PurePath

UNUSED_MODULES = [
    # The developer's tools, which libraries import for their own plugins and tests.
    *("_pytest", "hypothesis", "mypy", "pydantic.mypy", "pytest", "setuptools", "yaml"),
    *("alembic.testing", "greenlet", "sqlalchemy.testing"),
    # The app uses no network and no line editor.
    *("_hashlib", "_ssl", "ssl", "PySide6.QtNetwork", "curses", "readline", "tkinter"),
    # Pillow and pypdfium2 can hand a picture to it, and are never asked to.
    "numpy",
    # Pillow reads only JPEG and PNG here.
    *("PIL._avif", "PIL._imagingft", "PIL._imagingtk", "PIL._webp"),
]

_UNUSED_FILES = re.compile(
    r"""
    Qt6?(Qml|Quick|VirtualKeyboard|Pdf|Network|EglFS|EglFs|WaylandEgl|WlShell)
    | PySide6/(Qt/)?translations/
    | /plugins/(egldeviceintegrations|generic|networkinformation|tls|wayland-graphics|xcbgl)
    | /plugins/.*(virtualkeyboard|qpdf|qtiff|qtga|qwbmp|eglfs|linuxfb|minimal|vkkhr|vnc|wayland-egl|wl-shell)
    | opengl32sw
    | ^reportlab/fonts/
    | \.dist-info/(direct_url\.json|RECORD)$  # They name folders of the machine that built it.
    """,
    re.VERBOSE,
)

# A Linux desktop has its own GLib, fontconfig, X11 and C++ libraries, which must match its drivers
# and settings. These are the ones that it may lack.
_UNCOMMON_LIBRARIES = re.compile(
    r"lib(python|sqlite3|ffi|bz2|lzma|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|shape|util))"
)


def is_system_library(source: str) -> bool:
    return bool(re.fullmatch(r"(/usr)?/lib(64)?/([^/]+-linux-[^/]+/)?[^/]+\.so[.\d]*", source))


def is_shipped(name: str, source: str) -> bool:
    """`name` is the file's place in the app, and `source` is where it was found."""
    if is_system_library(source):
        return bool(_UNCOMMON_LIBRARIES.match(name))
    return not _UNUSED_FILES.search(PurePath(name).as_posix())

"""`tangent [FILE]`: opens the window, or says what this machine lacks for one."""

import builtins
import os
import sys
import traceback
from pathlib import Path

from tangent_builder.home import LOG_FILE, data_home

from .log import logging_errors
from .streams import alert

_EXIT_NO_WINDOW = 2
_STILL_WORKS = 'The other commands work without a window: see "tangent --help".'


def open_window(path: Path | None) -> int:
    with logging_errors():
        try:
            return _run_window(path)
        except Exception as fault:
            traceback.print_exc()
            _explain(f"{type(fault).__name__}: {fault}\nA report should include {data_home() / LOG_FILE}.")
            return _EXIT_NO_WINDOW


def _run_window(path: Path | None) -> int:
    if sys.platform == "linux" and not os.getenv("QT_QPA_PLATFORM"):
        # Left to choose, some builds of Qt fall back to "offscreen" and run with no window to see.
        os.environ["QT_QPA_PLATFORM"] = "wayland;xcb" if os.getenv("WAYLAND_DISPLAY") else "xcb"
    try:
        from PySide6 import QtCore, QtWidgets  # noqa: F401 (QtWidgets loads the system's libraries)
    except ImportError as error:
        _explain(_missing_libraries() or f"Qt does not load: {error}")
        return _EXIT_NO_WINDOW
    drop_import_hook()

    def on_message(kind: QtCore.QtMsgType, context: QtCore.QMessageLogContext, message: str) -> None:
        if kind == QtCore.QtMsgType.QtFatalMsg and "platform plugin" in message:
            _explain(_why_no_platform())
            os._exit(_EXIT_NO_WINDOW)  # Qt aborts the process as soon as this handler returns.
        # Qt blames a missing cursor library whatever the cause was.
        if context.category != "qt.qpa.plugin":  # type: ignore[attr-defined]
            print(QtCore.qFormatLogMessage(kind, context, message), file=sys.stderr)

    from tangent_builder.ui.app import run

    QtCore.qInstallMessageHandler(on_message)
    try:
        return run(path)
    finally:
        QtCore.qInstallMessageHandler(None)


def drop_import_hook() -> None:
    """PySide6 reads the source of every module imported after it, for a `__feature__` that we do not use."""
    builtins.__import__ = builtins.__orig_import__  # type: ignore[attr-defined]


def _explain(cause: str) -> None:
    message = f"Tangent Builder cannot open its window. {cause}"
    print(f"{message}\n{_STILL_WORKS}", file=sys.stderr, flush=True)
    alert(message)


def _why_no_platform() -> str:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform and not platform.startswith(("xcb", "wayland")):
        return f'Qt cannot start the platform "{platform}". Unset QT_QPA_PLATFORM.'
    if sys.platform != "linux":
        return "Qt cannot load its platform plugin. Install Tangent Builder again."
    displays = [f"{name}={os.environ[name]}" for name in ("DISPLAY", "WAYLAND_DISPLAY") if os.getenv(name)]
    missing = _missing_libraries()
    if not displays:
        return f'There is no display. Start it from a desktop session, or over "ssh -X". {missing}'.strip()
    return missing or f"No display answers at {' or '.join(displays)}. Start it from a desktop session."


def _missing_libraries() -> str:
    from .system_libraries import missing_libraries

    if sys.platform != "linux" or not (missing := missing_libraries()):
        return ""
    return (
        f"Qt needs system libraries that are missing: {', '.join(missing)}.\n"
        f"On Debian or Ubuntu: sudo apt-get install {' '.join(missing.values())}"
    )

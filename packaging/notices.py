"""Gathers the licence of everything that goes into the app, from the files that went in."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions, version
from pathlib import Path

from PySide6.QtCore import qVersion

from contents import is_system_library

# Qt's wheels hold no licence text, so resources/licenses has it.
_COVERED_ELSEWHERE = {"PySide6_Essentials", "shiboken6", "tangent-builder"}
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)


def write_notices(sources: Iterable[str], folder: Path) -> list[Path]:
    shipped = set(sources)
    texts = {"Python": _python_licence(), "Qt version": _qt_version()}
    for package in distributions():
        files = (str(package.locate_file(file)) for file in package.files or ())
        if package.name not in _COVERED_ELSEWHERE and not shipped.isdisjoint(files):
            texts[package.name] = licence_of(package)
    for name in {_debian_package(source) for source in shipped if is_system_library(source)}:
        texts[name] = Path("/usr/share/doc", name, "copyright").read_text(encoding="utf-8")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return [folder / f"{name}.txt" for name in texts]


def licence_of(package: Distribution) -> str:
    files = [file for file in package.files or () if _LICENCE_FILE.search(file.as_posix())]
    if not files:
        sys.exit(f"{package.name} comes with no licence text, so it cannot go into the app.")
    parts = [
        f"==== {'/'.join(file.parts[1:])} ====\n\n{file.read_binary().decode(errors='replace')}"
        for file in sorted(files, key=lambda file: (len(file.parts), file))
    ]
    return "\n\n".join([f"{package.name} {package.version}", *parts])


def _python_licence() -> str:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return f"Python {sys.version.split()[0]}\n\n" + Path(folder, "LICENSE.txt").read_text(encoding="utf-8")


def _qt_version() -> str:
    """Which source code the LGPL's offer is of. The version differs between platforms."""
    qt, pyside = str(qVersion()), version("PySide6-Essentials")
    return (
        f"This app holds Qt {qt} and Qt for Python {pyside}. Their source code:\n"
        f"  https://download.qt.io/archive/qt/{qt.rpartition('.')[0]}/{qt}/single/\n"
        f"  https://code.qt.io/cgit/pyside/pyside-setup.git/  (tag v{pyside})\n"
    )


def _debian_package(library: str) -> str:
    # By its last two parts, since /lib and /usr/lib are one folder and dpkg knows only one name.
    pattern = "*/" + "/".join(Path(library).resolve().parts[-2:])
    return subprocess.check_output(["dpkg-query", "--search", pattern], text=True).partition(":")[0]

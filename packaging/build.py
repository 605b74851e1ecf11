"""Builds the desktop app for this system into dist/. `python3 run.py package` runs it."""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(__file__).resolve().parent
WORK, DIST = HERE.parent / "build" / "package", HERE.parent / "dist"
FOLDER = DIST / "tangent-builder"
ICON = HERE.parent / "resources" / "icons" / "app.svg"
SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}


def main() -> None:
    if sys.platform == "linux" and not (shutil.which("dpkg-query") and shutil.which("objdump")):
        sys.exit("Build the Linux app on Debian or Ubuntu, with the package binutils installed.")
    WORK.mkdir(parents=True, exist_ok=True)
    draw_icon(WORK / "icon.png", 1024)
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={DIST}"]
    print("Building the app. This takes a minute or two.", flush=True)
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, HERE / "tangent.spec"]):
        sys.exit("The build failed.")
    if sys.platform == "linux":
        strip_debugging_symbols(FOLDER / "_internal")
        shutil.copytree(HERE / "linux", FOLDER, dirs_exist_ok=True)
        shutil.copy(ICON, FOLDER / "tangent-builder.svg")
    print(f"{FOLDER}: {megabytes(*FOLDER.rglob('*'))} MB", flush=True)
    archive = pack()
    print(f"{archive}: {megabytes(archive)} MB")


def draw_icon(path: Path, size: int) -> None:
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(size, size))
    if not reader.read().save(str(path)):
        sys.exit(f"Could not draw {ICON} into {path}: {reader.errorString()}")


def strip_debugging_symbols(libraries: Path) -> None:
    """Only from those that carry many. Stripping breaks the libraries that some wheels have patched."""
    patterns = ("libpython*", "python3*/lib-dynload/*.so", "sqlalchemy/**/*.so")
    files = [file for pattern in patterns for file in libraries.glob(pattern)]
    subprocess.check_call(["strip", "--strip-debug", *files])


def pack() -> Path:
    name = (
        f"tangent-builder-{version('tangent-builder')}-{SYSTEMS[sys.platform]}-{platform.machine().lower()}"
    )
    if sys.platform == "darwin":
        # Python's own zip would lose the links inside the bundle.
        archive = DIST / f"{name}.zip"
        subprocess.check_call(["ditto", "-c", "-k", "--keepParent", DIST / "Tangent Builder.app", archive])
    else:
        kind = "gztar" if sys.platform == "linux" else "zip"
        archive = Path(shutil.make_archive(str(DIST / name), kind, DIST, FOLDER.name))
    return archive


def megabytes(*paths: Path) -> int:
    return round(sum(path.lstat().st_size for path in paths) / 1e6)


if __name__ == "__main__":
    main()

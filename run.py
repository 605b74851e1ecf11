#!/usr/bin/env python3
"""Sets up Tangent Builder in .venv when needed, then runs it.

python3 run.py                 open the app
python3 run.py ARGUMENTS...    run `tangent ARGUMENTS...`
python3 run.py test [ARGS...]  run the tests on every core; ARGS go to pytest
python3 run.py bench           run the benchmarks
python3 run.py package         build the desktop app into dist/
python3 run.py setup           only install, with the developer's tools
"""

# This file keeps to the standard library, and to syntax that lets an old Python reach the version check.
from __future__ import annotations

import hashlib
import importlib.util
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)


def main(arguments: list[str]) -> int:
    require_supported_python(sys.version_info[0], sys.version_info[1])
    for_developer = arguments[:1] in (["test"], ["bench"], ["package"], ["setup"])
    target = ".[dev]" if for_developer else "."
    installed = is_installed(target)
    if for_developer or not arguments or not installed:
        install_system_packages(missing_system_packages())
    if not installed:
        install_project(target)
    if arguments[:1] == ["setup"]:
        return 0
    if arguments[:1] == ["package"]:
        return become([str(PYTHON), str(ROOT / "packaging" / "build.py")])
    if for_developer:
        os.chdir(ROOT)
        module = (
            ["pytest", "-n", "auto", "--dist", "worksteal"]
            if arguments[0] == "test"
            else ["tests.benchmarks"]
        )
        return become([str(PYTHON), "-m", *module, *arguments[1:]])
    return become([str(PYTHON), "-P", "-m", "tangent_builder", *arguments])


def require_supported_python(major: int, minor: int) -> None:
    if not OLDEST_PYTHON <= (major, minor) <= NEWEST_PYTHON:
        oldest, newest = (".".join(map(str, version)) for version in (OLDEST_PYTHON, NEWEST_PYTHON))
        stop(
            f"Tangent Builder needs Python {oldest} to {newest}, and this is {major}.{minor}.\n"
            f"Install one of those and use it, as in: python{newest} run.py"
        )
    if sys.maxsize < 2**32:
        stop("Tangent Builder needs a 64-bit Python, and this one is 32-bit.")


def missing_system_packages() -> list[str]:
    """By their Debian names. On other systems the app names the libraries that it lacks."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return []
    system = runpy.run_path(str(ROOT / "app" / "tangent_builder" / "cli" / "system_libraries.py"))
    packages = list(system["missing_libraries"]().values())
    if not has_venv() and not importlib.util.find_spec("ensurepip"):
        packages.append(f"python3.{sys.version_info[1]}-venv")
    return packages


def install_system_packages(packages: list[str]) -> None:
    """Goes on if they cannot be installed: the commands need no Qt, and later steps say what they lack."""
    if not packages:
        return
    tell(f"Tangent Builder needs these system packages: {' '.join(packages)}")
    is_root = os.geteuid() == 0
    if is_root or (shutil.which("sudo") and confirm("Install them with sudo?")):
        apt = [*([] if is_root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        succeeds([*apt, "update"])  # One dead source fails this, and the install may still work.
        if succeeds([*apt, "install", "--yes", "--no-install-recommends", *packages]):
            return
    tell(f"They were not installed. To do it yourself, as root: apt-get install {' '.join(packages)}")


def confirm(question: str) -> bool:
    if not sys.stdin.isatty():
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def has_venv() -> bool:
    return PYTHON.exists() and any(PYTHON.parent.glob("pip*"))


def fingerprint() -> str:
    """The install is editable, so it is stale only when the dependencies change or the checkout moves."""
    return hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()


def is_installed(target: str) -> bool:
    stamp = VENV / "installed.txt"
    recorded = stamp.read_text() if stamp.exists() and PYTHON.exists() else ""
    return recorded in (f"{fingerprint()} {target}", f"{fingerprint()} .[dev]")


def install_project(target: str) -> None:
    tell(f"Installing Tangent Builder into {VENV}. The first time takes a minute or two.")
    if not has_venv() and not succeeds([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        stop(f"Could not make {VENV}. On Debian or Ubuntu, install python3-venv; then run this again.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Where a library's newest version has no wheel for this system, an older one needs no compiler.
    if not succeeds([*pip, "--prefer-binary", "--editable", target]):
        stop(f"The install failed. Check the network and run this again; if it fails again, delete {VENV}.")
    (VENV / "installed.txt").write_text(f"{fingerprint()} {target}")


def succeeds(command: list[str]) -> bool:
    # Standard output is kept for the command that was asked for, which may print JSON.
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def become(command: list[str]) -> int:
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def stop(message: str) -> NoReturn:
    tell(message)
    sys.exit(2)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

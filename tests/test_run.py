"""The set-up script, with the programs that it starts recorded instead of run."""

import io
import os
import sys
import tomllib
from pathlib import Path

import pytest

import run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="about Debian's packages")


class Machine:
    def __init__(self, root):
        self.root, self.commands, self.failing = root, [], "nothing"
        self.lack_libraries({})

    def lack_libraries(self, missing):
        file = self.root / "app" / "tangent_builder" / "cli" / "system_libraries.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"def missing_libraries(): return {missing}")

    def start(self, command):
        self.commands.append(" ".join(command))
        if "venv" in command:
            run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
            run.PYTHON.touch()
            run.PYTHON.with_name("pip").touch()
        return self.failing not in command

    def run(self, *arguments):
        self.commands.clear()
        run.main(list(arguments))
        return "\n".join(self.commands)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    (tmp_path / "pyproject.toml").write_text("first")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", tmp_path / ".venv" / "bin" / "python")
    monkeypatch.setattr(run, "succeeds", machine.start)
    monkeypatch.setattr(run, "become", machine.start)
    monkeypatch.setattr(run.shutil, "which", lambda program: program)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    return machine


def test_it_installs_once_and_again_when_the_project_changes(machine):
    assert "-m venv" in machine.run()
    assert machine.run("check", "a.pdf") == f"{run.PYTHON} -P -m tangent_builder check a.pdf"
    (machine.root / "pyproject.toml").write_text("second")
    again = machine.run()
    assert "pip install" in again
    assert "-m venv" not in again


def test_only_the_tests_bring_the_developers_tools(machine):
    assert "[dev]" not in machine.run()
    assert "[dev]" in machine.run("test")
    assert machine.run("test", "-x") == f"{run.PYTHON} -m pytest -n auto --dist worksteal -x"
    assert "pip" not in machine.run().replace(str(machine.root), "")


def test_bench_runs_the_benchmarks_with_the_developers_tools(machine):
    assert "[dev]" in machine.run("bench")
    assert machine.run("bench", "duels") == f"{run.PYTHON} -m tests.benchmarks duels"


def test_package_builds_the_app_with_the_developers_tools(machine):
    assert "[dev]" in machine.run("package")
    assert machine.run("package") == f"{run.PYTHON} {machine.root}/packaging/build.py"


def test_a_failed_install_stops_and_is_tried_again(machine, capsys):
    machine.failing = "pip"
    with pytest.raises(SystemExit, match="2"):
        machine.run()
    assert "The install failed" in capsys.readouterr().err
    machine.failing = "nothing"
    assert "pip install" in machine.run()


def test_root_gets_what_a_bare_debian_lacks(machine, monkeypatch):
    machine.lack_libraries({"libEGL.so.1": "libegl1"})
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    assert f"--no-install-recommends libegl1 python3.{sys.version_info.minor}-venv\n" in machine.run()


@pytest.mark.parametrize(
    ("answer", "terminal", "installs"), [("y\n", True, True), ("\n", True, False), ("y\n", False, False)]
)
def test_anyone_else_is_asked_first(machine, monkeypatch, capsys, answer, terminal, installs):
    machine.lack_libraries({"libEGL.so.1": "libegl1"})
    keyboard = io.StringIO(answer)
    keyboard.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert machine.run().startswith("sudo") == installs
    assert ("as root: apt-get install libegl1" in capsys.readouterr().err) != installs


@pytest.mark.parametrize("minor", [10, 15])
def test_an_unsupported_python_is_told_which_to_use(capsys, minor):
    with pytest.raises(SystemExit):
        run.require_supported_python(3, minor)
    assert f"needs Python 3.11 to 3.14, and this is 3.{minor}" in capsys.readouterr().err


def test_a_32_bit_python_is_told_so(capsys, monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    with pytest.raises(SystemExit):
        run.require_supported_python(3, 14)
    assert "needs a 64-bit Python" in capsys.readouterr().err


def test_it_supports_the_same_pythons_as_the_project():
    project = tomllib.loads(Path(run.__file__).with_name("pyproject.toml").read_text())["project"]
    assert project["requires-python"] == f">=3.{run.OLDEST_PYTHON[1]},<3.{run.NEWEST_PYTHON[1] + 1}"

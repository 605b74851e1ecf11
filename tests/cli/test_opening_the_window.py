import os
import subprocess
import sys
from pathlib import Path

import pytest

from tangent_builder import cli
from tangent_builder.cli import system_libraries, window

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about X11 and Debian's packages")


@pytest.mark.parametrize(("arguments", "path"), [([], None), (["ada.pdf"], Path("ada.pdf"))])
def test_no_command_means_the_window(monkeypatch, arguments, path):
    opened = []
    monkeypatch.setattr(window, "open_window", opened.append)
    monkeypatch.setattr(sys, "argv", ["tangent", *arguments])
    with pytest.raises(SystemExit):
        cli.main()
    assert opened == [path]


def test_sqlite_is_loaded_before_qt_as_condas_python_needs():
    script = "import sys, tangent_builder.cli; m = sys.modules; assert 'sqlite3' in m and 'PySide6' not in m"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def test_a_misspelt_command_is_not_taken_for_a_file():
    done = subprocess.run([sys.executable, "-m", "tangent_builder", "lisst"], capture_output=True, timeout=60)
    assert (done.returncode, b"No such command" in done.stderr) == (2, True)


@linux_only
@pytest.mark.parametrize(("platform", "cause"), [("", "There is no display"), ("nope", "QT_QPA_PLATFORM")])
def test_without_a_display_it_explains_instead_of_aborting(platform, cause):
    env = {key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")}
    command = [sys.executable, "-m", "tangent_builder"]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=60, env=env | {"QT_QPA_PLATFORM": platform}
    )
    assert done.returncode == 2
    assert cause in done.stderr


@linux_only
@pytest.mark.parametrize(
    ("needed", "cause"),
    [({}, "No display answers at DISPLAY=gone"), ({"libabsent.so.1": "libabsent1"}, "install libabsent1")],
)
def test_a_dead_display_is_told_from_a_missing_library(monkeypatch, needed, cause):
    monkeypatch.setattr(system_libraries, "DEBIAN_PACKAGES", needed)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "gone")
    assert cause in window._why_no_platform()


@linux_only
def test_when_qt_does_not_load_it_names_the_packages(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "PySide6", None)
    monkeypatch.setattr(system_libraries, "DEBIAN_PACKAGES", {"libabsent.so.1": "libabsent1"})
    assert window.open_window(None) == 2
    assert "sudo apt-get install libabsent1" in capsys.readouterr().err

"""What Windows does in its own way, tried on every system."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tangent_builder import cli
from tangent_builder.cli import commands, log, streams, system_libraries, window
from tangent_builder.cli.arguments import expanded
from tests.support import case_path, held_open

TANGENT = [sys.executable, "-m", "tangent_builder"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["check", "*.json"], ["check", "a.json", "b.json"]),
        (["check", "?.json", "--json"], ["check", "a.json", "b.json", "--json"]),
        (["check", "old [2]/*"], ["check", str(Path("old [2]/c.json"))]),
        (["check", "[ab].json", "*.pdf"], ["check", "[ab].json", "*.pdf"]),
        (["check", 'old [2]"'], ["check", "old [2]"]),
        (["export", 'Kira "Red"', "-o", "a.*"], ["export", 'Kira "Red"', "-o", "a.*"]),
    ],
)
def test_wildcards_are_expanded(write, tmp_path, monkeypatch, typed, meant):
    for name in ("b.json", "a.json", "old [2]/c.json"):
        write(name)
    monkeypatch.chdir(tmp_path)
    assert expanded(typed) == meant


@pytest.mark.parametrize(("platform", "given"), [("win32", "a.json"), ("linux", "*.json")])
def test_wildcards_are_left_to_a_shell_that_knows_them(write, tmp_path, monkeypatch, platform, given):
    write("a.json")
    monkeypatch.chdir(tmp_path)
    ran = []
    with monkeypatch.context() as patch:
        patch.setattr(commands, "run", ran.append)
        patch.setattr(sys, "argv", ["tangent", "check", "*.json"])
        patch.setattr(sys, "platform", platform)
        cli.main()
    assert ran == [["check", given]]


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*TANGENT, "show", case_path("soldier")], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


def test_an_output_that_takes_nothing_is_named(tmp_path):
    (tmp_path / "out").touch()
    with (tmp_path / "out").open("rb") as only_for_reading:
        done = subprocess.run([*TANGENT, "--version"], stdout=only_for_reading, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert done.stderr.startswith(b"Error: The output cannot be written")


def test_redirected_output_is_utf8(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    with (tmp_path / "out").open("w", encoding="cp1252") as file, monkeypatch.context() as patch:
        for name in ("stdout", "__stdout__"):
            patch.setattr(sys, name, file)
        patch.setattr(sys, "stderr", io.StringIO())
        patch.setattr(sys, "platform", "win32")
        streams.prepare_streams()
        print("Łucja −2")
    assert (tmp_path / "out").read_text("utf-8") == "Łucja −2\n"


def test_a_sheet_that_is_open_in_a_viewer_is_left_as_it_is(tangent, tmp_path):
    (sheet := tmp_path / "out.pdf").write_bytes(b"%PDF-1.4 old")
    with held_open(sheet):
        done = tangent("sheet", case_path("soldier"), "-o", "out.pdf")
    assert (done.code, sheet.read_bytes()) == (2, b"%PDF-1.4 old")
    assert "out.pdf: cannot be written: it is open in another program" in done.err


@pytest.fixture
def without_console(monkeypatch):
    """Runs a function as the windowed program would, and gives the message boxes that it showed."""

    def call(function):
        boxes, at_exit = [], []
        with monkeypatch.context() as patch:
            for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
                patch.setattr(sys, name, None)
            patch.setattr(streams, "_show_box", boxes.append)
            patch.setattr(streams.atexit, "register", at_exit.append)
            with pytest.raises(SystemExit) as stopped:
                sys.exit(function())
            at_exit[0]() if at_exit else None
        return stopped.value.code, boxes

    return call


def test_a_window_that_fails_to_start_says_why_and_logs_it(without_console, home, monkeypatch):
    def fail(_path):
        raise ValueError("no théme")

    monkeypatch.setattr(window, "_run_window", fail)
    code, [box] = without_console(lambda: window.open_window(None))
    assert (code, "ValueError: no théme" in box, str(home / "tangent.log") in box) == (2, True, True)
    assert 'raise ValueError("no théme")' in (home / "tangent.log").read_text("utf-8")


def test_qt_that_does_not_load_is_named_in_a_box(without_console, monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6", None)
    monkeypatch.setattr(system_libraries, "DEBIAN_PACKAGES", {})  # Whatever this machine lacks.
    code, [box] = without_console(lambda: window.open_window(None))
    assert (code, "Qt does not load" in box) == (2, True)


@pytest.mark.parametrize(("command", "code", "errors"), [("show", 2, 1), ("--version", 0, 0)])
def test_a_command_with_no_console_shows_its_errors_in_a_box(without_console, command, code, errors):
    ended, boxes = without_console(lambda: commands.run([command, "absent.json"]))
    assert (ended, ["absent.json: cannot be read" in box for box in boxes]) == (code, [True] * errors)


def test_the_log_keeps_the_latest_and_stays_small(home, monkeypatch, capsys):
    monkeypatch.setattr(log, "KEPT_BYTES", 400)
    for run in range(5):
        with log.logging_errors():
            print(f"fault {run}\n" * 1000, file=sys.stderr)
    kept = (home / "tangent.log").read_bytes()
    assert (len(kept) < 900, b"fault 0" in kept, b"fault 3" in kept, b"fault 4" in kept) == (
        True,
        False,
        True,
        True,
    )
    assert capsys.readouterr().err.count("fault") == 5000


def test_a_log_that_cannot_be_written_stops_nothing(home, capsys):
    home.touch()
    with log.logging_errors():
        print("fault", file=sys.stderr)
    assert capsys.readouterr().err == "fault\n"


def test_a_crash_is_logged(home):
    script = "from tangent_builder.cli.log import *\nwith logging_errors(): faulthandler._sigabrt()"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode != 0
    assert b"Fatal Python error: Aborted" in (home / "tangent.log").read_bytes()

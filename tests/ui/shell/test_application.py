"""In a process of its own, since there can be only one application."""

import subprocess
import sys
from pathlib import Path

import pytest

SOLDIER = Path(__file__).parents[2] / "cases" / "characters" / "soldier.tangent.json"
DOUBLE_CLICK = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from tangent_builder.ui import app

def open_window(path, real=app.open_window):
    shell, program = real(path), app.Application.instance()
    def send():
        program.sendEvent(program, QFileOpenEvent(sys.argv[1]))
    def finish():
        print(shell.current.title())
        program.quit()
    def ready():
        if sys.argv[2] == "running":
            send()
        QTimer.singleShot(0, finish)
    if sys.argv[2] == "starting":
        send()
    shell.first_painted.connect(lambda: QTimer.singleShot(100, ready))
    return shell

app.open_window = open_window
app.run()
"""


@pytest.mark.trial
@pytest.mark.parametrize("moment", ["starting", "running"])
def test_a_file_that_macos_sends_is_opened(moment):
    command = [sys.executable, "-c", DOUBLE_CLICK, SOLDIER, moment]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.stdout.strip() == SOLDIER.name, done.stderr

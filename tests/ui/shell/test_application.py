"""In a process of its own, since there can be only one application."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSize

from tangent_builder.ui.shell.application import scale_for

SOLDIER = Path(__file__).parents[2] / "cases" / "characters" / "soldier.tangent.json"
DOUBLE_CLICK = """
import sys
from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtGui import QFileOpenEvent
from tangent_builder.ui import app

def open_window(path, real=app.open_window):
    shell, program = real(path), QCoreApplication.instance()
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


@pytest.mark.parametrize(
    ("pixels", "room", "scale"),
    [
        (12, (1920, 1032), 1),  # Windows' usual 9 points.
        (14.7, (1920, 1048), 1),  # GNOME's 11.
        (15, (1920, 1032), 1.15),  # Windows with its text at 125%: 15 / 13 is 1.154.
        (20, (1920, 1032), 1.5),
        (27, (1920, 1032), 1.7),  # 1032 / 600 is 1.72.
        (20, (1080, 1872), 1.1),  # 1080 / 960 is 1.125.
        (20, (1024, 560), 1),
    ],
)
def test_the_window_grows_with_the_systems_text_while_it_fits(pixels, room, scale):
    assert scale_for(pixels, QSize(*room)) == scale


FONTS = """
import json, os
from PySide6.QtWidgets import QLabel, QMenu, QToolButton
from tangent_builder.ui.kit.theme import apply_theme
from tangent_builder.ui.shell.application import start_application

app, fonts = start_application(), set()
for dark in (False, True):
    apply_theme(app, dark)
    for widget in (QLabel(), QMenu(), QToolButton()):
        widget.ensurePolished()
        fonts.add((widget.font().family(), widget.font().pixelSize()))
print(json.dumps([sorted(fonts), app.devicePixelRatio(), os.getenv("QT_SCALE_FACTOR")]))
"""


@pytest.mark.trial
@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb")
def test_a_desktops_large_font_sets_the_scale_and_leaves_our_font(tmp_path):
    """Qt reads KDE's fonts by itself, so this desktop needs nothing installed. 15 points are 20 pixels."""
    fonts = (f"{key}=Serif,15,-1,5,50,0,0,0,0,0" for key in ("font", "menuFont", "toolBarFont"))
    (tmp_path / "kdeglobals").write_text("\n".join(["[General]", *fonts]))
    desktop = {"XDG_CURRENT_DESKTOP": "KDE", "KDE_SESSION_VERSION": "5", "XDG_CONFIG_HOME": str(tmp_path)}
    command = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", sys.executable, "-c", FONTS]
    environment = os.environ | desktop | {"QT_QPA_PLATFORM": "xcb"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [[["Inter", 13]], 1.5, None]

"""Runs the main job from the built app, with no Python on its path.

    python3 packaging/smoke.py dist/tangent-builder/tangent

With --window it also drives the window. That needs xdotool and a display of its own: use xvfb-run.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOLDIER = Path(__file__).resolve().parents[1] / "tests" / "cases" / "characters" / "soldier.tangent.json"
SYSTEMS = ("force-blocked", "zones-and-stress", "action")
PATIENCE = 60


class App:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        kept = {
            name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY", "SYSTEMROOT") if name in os.environ
        }
        homes = dict.fromkeys(("HOME", "USERPROFILE", "TEMP", "PATH"), str(folder))
        self.environment = kept | homes | {"TANGENT_HOME": str(folder / "home"), "LANG": "C.UTF-8"}

    def start(self, *arguments: str) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            [self.program, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, *arguments: str) -> str:
        return output_of(self.start(*arguments))


def output_of(process: "subprocess.Popen[str]") -> str:
    output, errors = process.communicate(timeout=PATIENCE)
    require(process.returncode == 0 and "Traceback" not in errors, f"{process.args!r}\n{output}{errors}")
    return output


def require(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"The built app failed: {what}")


def try_commands(app: App) -> None:
    require(app.run("--version").startswith("Tangent Builder "), "--version")
    require("check" in app.run("--help"), "--help")
    app.run("show", SOLDIER.name)
    require("Multiplies a speed." in app.run("pack", "schema"), "pack schema")
    app.run("random", "--seed", "1", "-o", "random.tangent.json")
    app.run("sheet", SOLDIER.name, "-o", "soldier.pdf")
    (app.folder / "folio.json").write_text('{"char-name": "Ines Kato", "char-species": "Human"}')
    app.run("import", "soldier.pdf", "folio.json")
    names = {entry["name"] for entry in json.loads(app.run("list", "--json"))}
    require(names == {"Sample Soldier", "Ines Kato"}, f"the library holds {names}")

    (app.folder / "many").mkdir()
    for number in range(200):
        shutil.copy(SOLDIER, app.folder / "many" / f"{number}.tangent.json")
    require(len(json.loads(app.run("check", "many", "--json"))) == 200, "check of 200 files")

    for system in SYSTEMS:
        (app.folder / "odds.json").write_text(json.dumps({"system": system, "attack": {"damage": "2d6"}}))
        require(json.loads(app.run("odds", "odds.json", "--json"))["mean"] > 0, f"odds of {system}")


def try_window(app: App) -> None:
    """A fault in the window prints a traceback, which `output_of` finds."""
    window = app.start(SOLDIER.name)
    try:
        press_in(SOLDIER.name, "ctrl+t")
        press_in("Combat", "ctrl+q")
        output_of(window)
    except subprocess.TimeoutExpired as error:
        window.kill()
        require(False, f"{error}\n{window.communicate()[1]}")
    finally:
        window.kill()


def press_in(title: str, keys: str) -> None:
    find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{title}"]
    subprocess.run([*find, "windowfocus", "--sync"], check=True, timeout=PATIENCE)
    time.sleep(1)  # Qt takes no shortcut until it has heard of the focus.
    subprocess.run(["xdotool", "key", keys], check=True)


def main(program: str, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = App(Path(program).resolve(), Path(folder))
        shutil.copy(SOLDIER, folder)
        try_commands(app)
        if "--window" in options:
            try_window(app)
    print("The built app works.")


if __name__ == "__main__":
    main(*sys.argv[1:])

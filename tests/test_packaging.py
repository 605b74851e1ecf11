"""The parts of the desktop build that need no build. `.ci/run` makes one and runs packaging/smoke.py."""

import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import PathDistribution
from pathlib import Path

import PySide6
import pytest
import typer
from packaging.requirements import Requirement

from contents import is_shipped
from notices import licence_of, write_notices

LINUX = Path(__file__).parents[1] / "packaging" / "linux"
KIND = "application/x-tangent-character+json"
on_a_desktop = pytest.mark.skipif(
    sys.platform != "linux"
    or not all(map(shutil.which, ("desktop-file-validate", "update-mime-database", "xdg-mime", "gio"))),
    reason="needs desktop-file-utils, shared-mime-info, xdg-utils and libglib2.0-bin",
)


@pytest.mark.parametrize(
    ("name", "folder", "shipped"),
    [
        ("PySide6/Qt/lib/libQt6Widgets.so.6", "/venv", True),
        ("PySide6/Qt/plugins/imageformats/libqwebp.so", "/venv", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", "/venv", False),
        ("PySide6/Qt6VirtualKeyboard.dll", "/venv", False),
        ("tangent_builder-1.0.dist-info/direct_url.json", "/venv", False),
        ("libxcb-cursor.so.0", "/lib/x86_64-linux-gnu", True),
        ("libstdc++.so.6", "/usr/lib/aarch64-linux-gnu", False),
        ("python3.11/lib-dynload/_sqlite3.cpython-311-x86_64-linux-gnu.so", "/usr/lib", True),
    ],
)
def test_what_goes_into_the_app(name, folder, shipped):
    assert is_shipped(name, f"{folder}/{name}") == shipped


def test_notices_are_of_the_libraries_that_went_in(tmp_path):
    written = write_notices([typer.__file__], tmp_path)
    assert [path.name for path in written] == ["Python.txt", "Qt version.txt", "typer.txt"]
    assert f"(tag v{PySide6.__version__})" in written[1].read_text(encoding="utf-8")
    assert "Permission is hereby granted" in written[2].read_text(encoding="utf-8")


def test_a_library_without_a_licence_stops_the_build(tmp_path):
    (tmp_path / "METADATA").write_text("Name: bare\nVersion: 1\n")
    with pytest.raises(SystemExit, match="bare comes with no licence"):
        licence_of(PathDistribution(tmp_path))


class User:
    def __init__(self, home):
        self.home, self.data = home, home / ".local" / "share"
        self.app, self.link = self.data / "tangent-builder-app", home / ".local" / "bin" / "tangent"
        self.download = shutil.copytree(LINUX, home / "download")
        (self.download / "tangent-builder.svg").touch()
        (self.download / "tangent").write_text('#!/bin/sh\nprintf %s "$1" > "$HOME/opened"\n')
        (self.download / "tangent").chmod(0o755)

    def run(self, *command):
        environment = {"HOME": str(self.home), "PATH": "/usr/bin:/bin"}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout


@on_a_desktop
@pytest.mark.parametrize("name", ["ada", 'Ada\'s $5 "home"'])
def test_after_installing_a_character_file_opens_the_app_and_other_json_does_not(tmp_path, name):
    user = User(tmp_path / name)
    user.run(user.download / "install.sh")
    assert user.run("desktop-file-validate", user.data / "applications" / "tangent-builder.desktop") == ""
    ours, other = user.home / "a b.tangent.json", user.home / "other.json"
    for file in (ours, other):
        file.write_text("{}")
        assert (KIND in user.run("gio", "info", file)) == (file is ours)
    user.run("gio", "open", ours)
    assert (user.home / "opened").read_text() == str(ours)


@on_a_desktop
def test_uninstalling_leaves_the_characters_and_no_trace_of_the_app(tmp_path):
    user = User(tmp_path)
    user.run(user.download / "install.sh")
    library = user.data / "tangent-builder" / "library.sqlite"
    library.parent.mkdir()
    library.write_text("characters")
    user.run(user.app / "install.sh")  # Over itself.
    assert user.link.resolve(strict=True) == user.app / "tangent"
    user.run(user.app / "uninstall.sh")
    left = [path for path in tmp_path.glob(".*/**/*") if not path.is_dir() and path != library]
    assert [path for path in left if "tangent" in path.name or b"tangent" in path.read_bytes()] == []
    assert library.read_text() == "characters"


@on_a_desktop
def test_another_program_named_tangent_is_left_alone(tmp_path):
    user = User(tmp_path)
    user.link.parent.mkdir(parents=True)
    user.link.write_text("theirs")
    assert "left alone" in user.run(user.download / "install.sh")
    user.run(user.app / "uninstall.sh")
    assert user.link.read_text() == "theirs"


@pytest.mark.parametrize(
    ("system", "machine", "python", "capped"),
    [
        ("linux", "aarch64", "3.13", {"PySide6-Essentials"}),
        ("linux", "aarch64", "3.14", set()),
        ("linux", "x86_64", "3.11", set()),
        ("win32", "AMD64", "3.14", set()),
        ("win32", "ARM64", "3.11", set()),
        ("darwin", "arm64", "3.11", set()),
        ("darwin", "x86_64", "3.14", {"cryptography"}),
    ],
)
def test_a_library_is_held_back_only_where_later_versions_have_no_wheel(system, machine, python, capped):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    project = tomllib.loads((LINUX.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = [Requirement(line) for line in project["dependencies"]]
    here = [each for each in needs if not each.marker or each.marker.evaluate(where)]
    assert {each.name for each in here if "999" not in each.specifier} == capped

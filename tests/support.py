"""Characters for tests to start from."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from tangent_builder.character.model import Character
from tangent_builder.exchange import files
from tangent_builder.exchange.readings import read_character
from tangent_builder.rules import evaluate

CASES = Path(__file__).parent / "cases"
RELEASED, FAULTS = CASES / "released", CASES / "faults"


def install_released(name, home):
    """Makes a library that commit 3bea7ea wrote the one in use."""
    home.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(RELEASED / name, home / "library.sqlite")


def link(path, target):
    """Makes a symbolic link, or skips the test where that takes a privilege."""
    with suppress(OSError):
        Path(path).symlink_to(target, target_is_directory=Path(target).is_dir())
    if not Path(path).is_symlink():
        assert os.name == "nt"
        pytest.skip("Windows lets only administrators and developers make symbolic links.")
    return Path(path)


@contextmanager
def held_open(path):
    """As by another program on Windows, where such a file can be neither replaced nor deleted."""

    def refusing(real):
        def call(*paths, **options):
            if str(path) in map(str, paths):
                raise PermissionError(errno.EACCES, "Access is denied", str(paths[0]), None, *paths[1:])
            return real(*paths, **options)

        return call

    with path.open("rb"), pytest.MonkeyPatch.context() as patch:
        if os.name != "nt":
            patch.setattr(files, "ON_WINDOWS", True)
            for name in ("replace", "unlink"):
                patch.setattr(os, name, refusing(getattr(os, name)))
        yield


def case_path(name):
    return CASES / "characters" / f"{name}.tangent.json"


def case(name):
    return read_character(case_path(name))


def plain(**keys):
    """A legal character with nothing bought, changed by the given keys of the character file."""
    base = {"species": "human", "origin": "urban", "faction": "planetary", "occupation": "merchant"}
    return Character.model_validate(base | keys)


def judged(**keys):
    return evaluate(plain(**keys))


def codes(evaluation):
    return sorted({finding.code for finding in evaluation.faults})


def features(*names):
    """Each name is an id, or an id and its choice."""
    return [{"id": name} if isinstance(name, str) else {"id": name[0], "choice": name[1]} for name in names]


def everything_in(home):
    """Every row of a library, without the numbers that only order them."""
    with closing(sqlite3.connect(home / "library.sqlite")) as connection:
        found = {}
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            rows = connection.execute(f"SELECT * FROM {table}").fetchall()
            if table in ("revisions", "submissions"):
                found[table] = sorted(
                    (row[1:] for row in rows), key=lambda row: row[: 1 + (table == "submissions")]
                )
            elif table != "sqlite_sequence":
                found[table] = sorted(row for row in rows if row[:2] != ("", "draft"))
        return found


def needs_tool(name):
    if not shutil.which(name):
        (pytest.fail if os.environ.get("TANGENT_REQUIRE_VIEWER") else pytest.skip)(
            f"needs {name}; .ci/run installs it"
        )


def fault(name):
    return read_character(FAULTS / f"{name}.tangent.json")

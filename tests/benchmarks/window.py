"""The window: its start, an edit, a large library and its memory. `probes` does the work."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from tangent_builder.exchange.character_file import dump_character
from tangent_builder.exchange.samples import ready_made
from tangent_builder.home import LIBRARY_FILE
from tangent_builder.library.store import Library

from .measure import ENVIRONMENT, Group, Row


@cache
def scratch():
    return TemporaryDirectory()


@cache
def library_of(count):
    """The ready-made characters, and past five, copies with their own ids and names."""
    home = Path(scratch().name, str(count))
    with closing(Library.open(home)) as library:
        first = [library.add(character) for character in ready_made()[4::-1]]
    # Saving each through the library would take most of a minute.
    with closing(sqlite3.connect(home / LIBRARY_FILE)) as database, database:
        for number in range(len(first), count):
            model = first[number % len(first)]
            copy = model.model_copy(update={"id": str(UUID(int=number)), "name": f"Player {number}"})
            database.execute(
                "INSERT INTO characters (id, name, document, updated, player, species, origin, faction,"
                " occupation, trashed) SELECT ?, ?, ?, updated - ?, player, species, origin, faction,"
                " occupation, trashed FROM characters WHERE id = ?",
                (copy.id, copy.name, dump_character(copy), number, model.id),
            )
    return home


def probe(name, *arguments, home=""):
    platform = os.environ.get("QT_QPA_PLATFORM", "offscreen")
    environment = ENVIRONMENT | {"TANGENT_HOME": str(home), "QT_QPA_PLATFORM": platform}
    command = [sys.executable, "-m", f"{__package__}.probes.{name}", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def until_ready(*arguments, **options):
    def timer():
        return probe(*arguments, **options)["ready"]

    timer()  # Compiles what has changed.
    return timer


def start_rows(moment, *floor):
    yield Row(moment, until_ready("ours", moment, home=library_of(5)), until_ready("bare", *floor))


def library_rows():
    yield Row("5,000", *(until_ready("ours", "cards", home=library_of(count)) for count in (5_000, 5)))


def on_a_copy(library, moment):
    with TemporaryDirectory() as home:
        shutil.copytree(library, home, dirs_exist_ok=True)
        return probe("ours", moment, home=home)


def edit_rows():
    for title, (edit, repaint) in on_a_copy(library_of(5), "editing")["steps"].items():
        yield Row(title, lambda edit=edit: edit, lambda repaint=repaint: repaint)


def memory_rows():
    def floor():
        return probe("bare", "sqlmodel")["memory"]

    yield Row("a library of 5,000", lambda: probe("ours", "cards", home=library_of(5_000))["memory"], floor)
    yield Row("every step, a PDF and Combat", lambda: on_a_copy(library_of(5), "everything")["memory"], floor)


_FLOOR = "sqlmodel and a bare window"
PAINT = Group("First paint", "A bare window", lambda: start_rows("paint"), runs=9, at_most=2)
OPEN = Group(
    "A character open for editing", _FLOOR, lambda: start_rows("opened", "sqlmodel"), runs=9, at_most=2.5
)
EDIT = Group("One edit", "A repaint", edit_rows, runs=1, at_most=4)
LIBRARY = Group("Opening a library of 5,000", "One of 5", library_rows, runs=5, at_most=1.5)
MEMORY = Group("Peak memory", _FLOOR, memory_rows, runs=1, at_most=3, unit="MB")

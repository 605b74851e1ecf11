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
from time import monotonic
from uuid import UUID

from tangent_builder.exchange.character_file import dump_character
from tangent_builder.exchange.samples import ready_made
from tangent_builder.library.store import Library

from .measure import ENVIRONMENT, Group, Row

CLOCKS = {"processor": "processor time", "wall": "by the clock"}


@cache
def _scratch():
    return TemporaryDirectory()


@cache
def library_of(count):
    """The ready-made characters, and past five, copies with their own ids and names."""
    home = Path(_scratch().name, str(count))
    with closing(Library.open(home)) as library:
        first = [library.add(character) for character in ready_made()[4::-1]]
        path = library.files[0]
    # Saving each through the library would take most of a minute.
    with closing(sqlite3.connect(path)) as database, database:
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


def until_ready(clock, *arguments, **options):
    def timer():
        start = monotonic() if clock == "wall" else 0
        return probe(*arguments, **options)["ready"][clock] - start

    timer()  # Compiles what has changed.
    return timer


def start_rows(moment, *floor):
    for clock, words in CLOCKS.items():
        ours = until_ready(clock, "ours", moment, home=library_of(5))
        yield Row(words, ours, until_ready(clock, "bare", *floor))


def next_rows():
    home, floor = library_of(5), until_ready("wall", "bare", "sqlmodel")
    yield Row("start, and open a character at once", until_ready("wall", "ours", "opened", home=home), floor)
    yield Row("slowest key as sqlmodel loads", lambda: probe("ours", "waiting", home=home)["slowest"], floor)


def library_rows():
    for clock, words in CLOCKS.items():
        large, small = (until_ready(clock, "ours", "usable", home=library_of(count)) for count in (5_000, 5))
        yield Row(words, large, small)


def building(moment):
    with TemporaryDirectory() as home:
        shutil.copytree(library_of(5), home, dirs_exist_ok=True)
        return probe("ours", moment, home=home)


def edit_rows():
    steps = building("editing")["steps"]

    def row(name, title, clock):
        edit, repaint = steps[title]
        return Row(name, lambda: edit[clock], lambda: repaint[clock])

    heaviest, *others = sorted(steps, key=lambda title: -steps[title][0]["processor"])
    yield from (row(f"{heaviest}, the heaviest, {words}", heaviest, clock) for clock, words in CLOCKS.items())
    yield from (row(title, title, "processor") for title in others)


def memory_rows():
    def floor():
        return probe("bare", "sqlmodel")["memory"]

    yield Row("a library of 5,000", lambda: probe("ours", "usable", home=library_of(5_000))["memory"], floor)
    yield Row("edits on every step", lambda: building("tour")["memory"], floor)
    yield Row("those, a PDF and the Combat screen", lambda: building("everything")["memory"], floor)


PAINT = Group("First paint", ("ours", "bare"), lambda: start_rows("paint"), runs=9, at_most=2)
USABLE = Group("Usable", ("ours", "floor"), lambda: start_rows("usable", "sqlmodel"), runs=9, at_most=1.4)
NEXT = Group("After the cards, by the clock", ("ours", "floor"), next_rows, runs=5)
EDIT = Group("One edit", ("edit", "repaint"), edit_rows, runs=1, at_most=2)
LIBRARY = Group("Opening a library", ("5,000", "5"), library_rows, runs=5, at_most=1.5)
MEMORY = Group("Peak memory", ("ours", "floor"), memory_rows, runs=1, at_most=2, unit="MB")

import sqlite3
from contextlib import closing

import pytest

from tangent_builder.library.store import Library


@pytest.fixture
def library():
    with closing(Library.open()) as opened:
        yield opened


@pytest.fixture
def other_window(library):
    with closing(Library.open()) as opened:
        yield opened


@pytest.fixture
def sql(home):
    """Runs a statement behind the library's back."""

    def run(statement, *values):
        with closing(sqlite3.connect(home / "library.sqlite")) as connection, connection:
            return connection.execute(statement, values).fetchall()

    return run

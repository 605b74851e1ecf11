"""Reading the library without sqlmodel."""

import sqlite3
from contextlib import closing

import pytest

from tangent_builder.library.connections import Glance
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.reader import Reader
from tangent_builder.library.store import Library
from tests.support import plain


def alter(folder, statement):
    with closing(sqlite3.connect(folder / "library.sqlite")) as connection, connection:
        connection.execute(statement)


@pytest.fixture
def folder(tmp_path):
    with closing(Library.open(tmp_path / "kept")) as library:
        library.add(plain().model_copy(update={"id": "ada", "name": "Ada"}))
    return tmp_path / "kept"


def test_it_sees_what_another_window_saves(folder):
    with closing(Reader(Glance.at(folder))) as reader, closing(Library.open(folder)) as library:
        assert [row.name for row in reader.summaries()] == ["Ada"]
        library.save(library.load("ada").model_copy(update={"name": "Bea"}))
        assert reader.look_at("ada").name == "Bea"
        library.trash("ada")
        assert (reader.summaries(), [row.name for row in reader.summaries(trashed=True)]) == ([], ["Bea"])


def test_cells_of_the_wrong_type_fail_no_list(folder):
    alter(folder, "UPDATE characters SET name = x'41ff', updated = 'soon', document = 7, campaign = x'00'")
    with closing(Reader(Glance.at(folder))) as reader:
        assert [(row.name, row.updated.year) for row in reader.summaries()] == [("A\ufffd", 1970)]
        with pytest.raises(LibraryError, match="Damaged items"):
            reader.evaluation("ada")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE alembic_version SET version_num = '0002'",
        "UPDATE alembic_version SET version_num = '9999'",
        "DROP TABLE alembic_version",
    ],
)
def test_it_leaves_another_version_to_the_library(folder, statement):
    alter(folder, statement)
    assert Glance.at(folder) is None


def test_it_makes_no_library_and_touches_no_damaged_one(tmp_path):
    file = tmp_path / "library.sqlite"
    assert Glance.at(tmp_path) is None
    assert not file.exists()
    file.write_bytes(b"not a database" * 100)
    assert Glance.at(tmp_path) is None
    assert file.read_bytes() == b"not a database" * 100

import errno
import os
from contextlib import ExitStack
from unittest.mock import ANY, Mock

import pytest

from tangent_builder.exchange import files
from tangent_builder.exchange.files import FileProblem, cause_of, read_bytes, safe_stem, write_bytes
from tests.support import held_open, link


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "ada.tangent.json"
    path.write_bytes(b"old")
    return path


def test_a_failed_write_leaves_the_old_file_and_no_litter(old, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(FileProblem, match=r"ada\.tangent\.json: cannot be written: No space"):
        write_bytes(old, b"new")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions would not stop root.
    with pytest.raises(FileProblem, match="read-only"):
        write_bytes(old, b"new")
    assert old.read_bytes() == b"old"


def test_writing_keeps_links_and_permissions(old):
    old.chmod(0o600)
    mode, other = old.stat().st_mode, link(old.with_name("link"), old)
    write_bytes(other, b"new")
    assert (other.is_symlink(), old.read_bytes(), old.stat().st_mode) == (True, b"new", mode)


@pytest.mark.parametrize("place", ["", "absent/file", "ada.tangent.json/file"])
def test_a_place_that_takes_no_file_is_an_error(old, place):
    with pytest.raises(FileProblem, match="cannot be written"):
        write_bytes(old.parent / place, b"new")


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../../a/b", "a b"), ('A: "B"?', "A B"), (" . ", "character"), ("con", "_con"), ("霧" * 99, "霧" * 50)],
)
def test_any_name_makes_a_plain_file_name(name, stem):
    assert safe_stem(name) == stem


@pytest.mark.parametrize("name", ["NUL", "aux.c", "Con .x", "COM¹", "lpt9", "CONIN$"])
def test_no_name_is_one_of_the_devices_of_windows(name):
    assert safe_stem(name) == f"_{name}"


class TestOnWindows:
    @pytest.fixture(autouse=True)
    def on_windows(self, monkeypatch):
        monkeypatch.setattr(files, "ON_WINDOWS", True)

    def test_a_file_that_another_program_has_open_is_said_to_be(self, old):
        with held_open(old), pytest.raises(FileProblem, match=r"written: it is open in another program"):
            write_bytes(old, b"new")
        assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]

    def test_a_file_that_is_open_for_a_moment_is_waited_for(self, old, monkeypatch):
        with ExitStack() as scanner:
            scanner.enter_context(held_open(old))
            monkeypatch.setattr(files.time, "sleep", lambda _: scanner.close())
            write_bytes(old, b"new")
        assert old.read_bytes() == b"new"

    @pytest.mark.parametrize(
        ("name", "cause"),
        [
            ("*.pdf", "no file has a name like that"),
            ("deep/" * 60 + "a", "259 characters"),
            ("a", "No such file"),
        ],
        ids=["pattern", "long", "absent"],
    )
    def test_a_file_that_is_not_found_says_why(self, tmp_path, name, cause):
        with pytest.raises(FileProblem, match=cause):
            read_bytes(tmp_path / name)

    @pytest.mark.parametrize(("name", "cause"), [("", "it is a folder"), ("new", "Permission denied")])
    def test_other_refusals_are_not_blamed_on_a_program(self, tmp_path, name, cause):
        assert cause_of(PermissionError(errno.EACCES, "Permission denied", str(tmp_path / name))) == cause


def test_on_macos_a_file_gets_a_full_sync_and_is_written_where_there_is_none(old, monkeypatch):
    fcntl = Mock(**{"fcntl.side_effect": OSError(errno.ENOTSUP, "Operation not supported")})
    monkeypatch.setattr(files, "fcntl", fcntl, raising=False)
    monkeypatch.setattr(files, "sys", Mock(platform="darwin"))
    write_bytes(old, b"new")
    fcntl.fcntl.assert_called_once_with(ANY, fcntl.F_FULLFSYNC)
    assert old.read_bytes() == b"new"

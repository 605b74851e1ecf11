import errno
import os

import pytest

from tangent_builder.exchange.files import FileProblem, safe_stem, write_bytes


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
    link = old.with_name("link")
    link.symlink_to(old)
    write_bytes(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (True, b"new", 0o600)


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

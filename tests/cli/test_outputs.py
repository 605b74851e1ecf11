"""An output never replaces the library, a file of another kind, or unasked, another character."""

import shutil
from pathlib import Path

import pytest

from tests.support import FAULTS, RELEASED, case_path, link

COMMANDS = {
    "export": ("export", "Cy"),
    "finish": ("finish", FAULTS / "cy-id.tangent.json"),
    "random": ("random", "--seed", 1),
    "sheet": ("sheet", FAULTS / "cy-id.tangent.json"),
    "backup": ("backup",),
}
OTHER_KINDS = {
    "campaign": (FAULTS / "handout.campaign.json").read_bytes(),
    "pack": (FAULTS / "ash.tangent-pack.json").read_bytes(),
    "letter": b"PK\3\4" + bytes(26) + b"[Content_Types].xml",
    "another library": (RELEASED / "gm.sqlite").read_bytes(),
    "folio": b'{"char-name": "Cy"}',
}


@pytest.fixture(autouse=True)
def cy(tangent):
    tangent("import", FAULTS / "cy-id.tangent.json")


@pytest.mark.parametrize("command", COMMANDS)
def test_the_library_and_other_kinds_are_never_replaced(tangent, home, command):
    for name, data in OTHER_KINDS.items():
        Path(name).write_bytes(data)
    force = () if command in ("sheet", "backup") else ("--force",)
    for path in (*map(Path, OTHER_KINDS), home / "library.sqlite"):
        before = path.read_bytes()
        assert tangent(*COMMANDS[command], *force, "-o", path).code == 2
        assert path.read_bytes() == before
    assert tangent(*COMMANDS[command], "-o", home / "library.sqlite-journal").code == 2


@pytest.mark.parametrize("command", COMMANDS)
def test_the_library_is_not_replaced_through_a_link(tangent, home, command):
    before = link("link", home / "library.sqlite").read_bytes()
    force = () if command in ("sheet", "backup") else ("--force",)
    assert tangent(*COMMANDS[command], *force, "-o", "link").code == 2
    assert (home / "library.sqlite").read_bytes() == before


@pytest.mark.parametrize("command", ["export", "finish", "random"])
def test_another_character_is_replaced_only_by_force(tangent, command):
    path = shutil.copyfile(case_path("soldier"), Path("out.json"))
    refused = tangent(*COMMANDS[command], "-o", path)
    assert (refused.code, 'holds "Sample Soldier"' in refused.err, "--force" in refused.err) == (
        2,
        True,
        True,
    )
    assert path.read_bytes() == case_path("soldier").read_bytes()
    assert tangent(*COMMANDS[command], "--force", "-o", path).code == 0
    assert b"Sample Soldier" not in path.read_bytes()


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"name": "Cy"}, 0),
        ({"id": "11111111-1111-4111-8111-111111111111", "name": "Old"}, 0),
        ({"id": "x", "name": "Cy"}, 2),
    ],
)
def test_the_id_says_whose_file_it_is_or_else_the_name(tangent, write, keys, code):
    assert tangent("export", "Cy", "-o", write("out.json", **keys)).code == code


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_replaces_its_own_output_under_the_name_as_typed(tangent, command):
    assert [tangent(*COMMANDS[command], "-o", "Dr. Oto").code for _ in range(2)] == [0, 0]
    assert Path("Dr. Oto").stat().st_size

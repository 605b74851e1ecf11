from contextlib import closing
from pathlib import Path

import pytest

from tangent_builder.exchange.readings import read_character
from tangent_builder.library.store import Library
from tests.support import case, case_path


def test_import_list_and_export(tangent):
    assert tangent("list", "--json").json == []
    assert tangent("import", case_path("soldier")).code == 0
    [listed] = tangent("list", "--json").json
    assert listed == {"id": listed["id"], "name": "Sample Soldier", "verdict": "legal"}
    assert listed["id"][:8] in tangent("list").out
    for number, wanted in enumerate([listed["id"], listed["id"][:8], "Sample Soldier", "sample soldier"]):
        assert tangent("export", wanted, "-o", f"{number}.json").code == 0
        exported = read_character(Path(f"{number}.json"))
        assert exported == case("soldier").model_copy(update={"id": listed["id"]})


def test_import_keeps_both_and_goes_on_past_a_bad_file(tangent, write):
    result = tangent(
        "import", write("a", id="x", name="Ada"), "absent", write("b", id="x", name="Ada", health=1)
    )
    assert (result.code, "absent: cannot be read" in result.err) == (2, True)
    assert result.out.count("both are kept") == 1
    assert [each["name"] for each in tangent("list", "--json").json] == ["Ada (2)", "Ada"]


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [("ada", 'ids: 2 ("ADA"), 1 ("Ada")'), ("Adda", 'Did you mean "Ada"?'), ("Zoe\u0308", "in the trash")],
)
def test_export_never_guesses(tangent, write, wanted, cause):
    tangent(
        "import",
        *(write(key, id=key, name=name) for key, name in zip("123", ["Ada", "ADA", "Zoë"], strict=True)),
    )
    with closing(Library.open()) as library:
        library.trash("3")
    result = tangent("export", wanted, "-o", "out.json")
    assert (result.code, Path("out.json").exists()) == (2, False)
    assert cause in result.err


@pytest.mark.parametrize("output", ["home/library.sqlite", "home/library.sqlite-wal", "sheet.pdf"])
def test_export_never_replaces_the_library_or_a_sheet(tangent, write, output):
    tangent("import", write("a", name="Ada"))
    assert tangent("export", "Ada", "-o", output).code == 2
    assert len(tangent("list", "--json").json) == 1


def test_a_damaged_library_is_an_error(tangent, write):
    write("home/library.sqlite")
    result = tangent("list")
    assert (result.code, "is damaged" in result.err) == (2, True)

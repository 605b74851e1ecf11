"""What could not be read again is never stored or written."""

from contextlib import closing

import pytest

from tangent_builder.character.model import Award, Character, Companion, TakenFeature, TakenItem
from tangent_builder.exchange.character_file import limit_passed, write_character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.readings import read_character
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.store import Library

LONG = TakenItem(notes="x" * 200_000)
FULL = TakenItem(name="x", choice=("x",) * 2_000)
TOO_LARGE = {
    "3,000,000 characters": {"items": (LONG,) * 15},
    "250,000 values": {"items": (FULL,) * 125},
    "the limit is 200,000": {"features": (TakenFeature(id="x"),) * 400, "awards": (Award(),) * 500},
    "companions": {"companions": (Companion(),) * 2_001},
    "awards": {"awards": (Award(),) * 501},
}


@pytest.mark.parametrize("cause", TOO_LARGE)
def test_a_character_past_a_limit_is_neither_written_nor_stored(cause, tmp_path):
    character = Character(id="big").model_copy(update=TOO_LARGE[cause])
    assert cause in limit_passed(character)
    with pytest.raises(FileProblem, match=cause):
        write_character(character, tmp_path / "big.json")
    assert not (tmp_path / "big.json").exists()
    with closing(Library.open()) as library, pytest.raises(LibraryError, match=cause):
        library.add(character)


@pytest.mark.parametrize(
    "keys",
    [
        {"items": (LONG,) * 14},
        {"items": (FULL,) * 124},
        {"features": (TakenFeature(id="x"),) * 399, "awards": (Award(),) * 500},
    ],
)
def test_one_just_within_the_limits_reads_back(keys, tmp_path):
    character = Character(**keys)
    assert limit_passed(character) == ""
    write_character(character, tmp_path / "big.json")
    assert read_character(tmp_path / "big.json") == character

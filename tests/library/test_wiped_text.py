import pytest

from tangent_builder.character.edits import put
from tests.support import plain

STORY = "Born on a mining barge, and sold to the Syndicate at nine."


def typed(text):
    return [text[:length] for length in range(1, len(text) + 1)]


def history_after(library, texts, place=("backstory",)):
    ada = library.save(plain(id="ada", items=[{"id": "sword"}]))
    for text in texts:
        ada = library.save(put(place, text)(ada))
    return [library.revisions.load("ada", each.number) for each in library.revisions.of("ada")[1:]]


@pytest.mark.parametrize(
    "wipe", [["x", "xy"], typed(STORY)[::-1], [""]], ids=["typed over", "backspaced", "cut"]
)
def test_text_that_is_wiped_in_a_run_of_edits_is_kept_once(library, wipe):
    assert [each.backstory for each in history_after(library, [*typed(STORY), *wipe])] == [STORY]


def test_so_are_the_notes_on_an_item(library):
    (kept,) = history_after(library, [STORY, ""], ("items", 0, "notes"))
    assert kept.items[0].notes == STORY


def test_mending_a_slip_keeps_nothing_and_hides_no_later_wipe(library):
    slip = [*typed("Born on a mnig"), "Born on a mni", "Born on a mn", *typed(STORY)[10:]]
    assert history_after(library, slip) == []
    library.save(put(("backstory",), "x")(library.load("ada")))
    assert library.revisions.load("ada", library.revisions.of("ada")[1].number).backstory == STORY

"""One leaf with all that is used in play, and what may follow it."""

import pypdfium2 as pdfium
import pytest
from reportlab.platypus import Spacer

from tangent_builder.bundled import RESOURCES
from tangent_builder.exchange.readings import read_character
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.state import PlayState
from tangent_builder.rules import evaluate
from tangent_builder.sheet.contents import SheetContents
from tangent_builder.sheet.layout.fillers import RestOfPage
from tangent_builder.sheet.layout.lines import Span, plain_lines
from tangent_builder.sheet.leaf import leaf
from tangent_builder.sheet.render import printed, render_sheet
from tests.rules.companions.owners import HOUND, handler
from tests.sheet.characters import CASTER, at_the_limits
from tests.sheet.reading import letters
from tests.support import features, plain

TABLE = SheetContents("table")
ADEPT = read_character(RESOURCES / "samples" / "2-adept.tangent.json")


def document(character, contents=TABLE, paper="letter"):
    return pdfium.PdfDocument(render_sheet(evaluate(character), paper, contents=contents))


def texts(found):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in found]


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_caster_with_six_powers_takes_one_leaf_and_loses_nothing(paper):
    found, evaluation = document(ADEPT, paper=paper), evaluate(ADEPT)
    front, back = texts(found)
    names = [each.name for each in evaluation.powers] + [each.label for each in evaluation.profile.stacks]
    for words in (*names, "+4 to Attune: keeping concentration", "COMBAT CALCULATOR", "− Toughness"):
        assert words in front + back
    for page in found:
        for letter in letters(page):
            assert letter.size >= 7 and letter.bottom > 18 and 30 < letter.left < page.get_width() - 30


def test_the_last_page_alone_holds_the_file_and_can_be_handed_in(tmp_path):
    for contents, count in ((TABLE, 2), (SheetContents("table", cards=True), 3)):
        (path := tmp_path / "sheet.pdf").write_bytes(render_sheet(evaluate(ADEPT), contents=contents))
        said = ["holds the character's file" in text for text in texts(pdfium.PdfDocument(path))]
        assert said == [False] * (count - 1) + [True]
        assert read_character(path) == ADEPT


def test_the_brief_calculator_has_the_chances_of_the_first_action():
    # With +8 against Defense 5, 243 of the 400 pairs of rolls hit.
    gunner = plain(skills={"bp": {"ballistic": 8}}, items=[{"id": "medium-rifle"}])
    row = (
        " ".join(texts(document(gunner)))
        .partition("COMBAT CALCULATOR")[2]
        .partition("Medium Rifle")[2]
        .split()
    )
    assert (row[0], row[2 + 5]) == ("+8", "61")


def test_a_companions_block_follows_the_leaf_and_can_be_left_out():
    keeper = handler(HOUND)
    assert ["REX" in text for text in texts(document(keeper))][-2:] == [False, True]
    assert "REX" not in " ".join(texts(document(keeper, SheetContents("table", companions=False))))


def test_a_card_has_the_casters_own_numbers():
    # Attune 10 is stage 2: a shield of 4 + 2, which stops twice 2. Rank 2 lifts 4 times 25 lb.
    cards = texts(document(ADEPT, SheetContents("table", cards=True)))[-1]
    assert "+6 to Defense score, +4 to Body DR" in cards and "Moves up to 100 lb" in cards


def test_cards_have_a_page_of_their_own_before_the_form():
    *_, cards, form = texts(document(CASTER, SheetContents(cards=True)))
    assert "Touch of Death Rank 1" in cards and "NOTES" not in cards
    assert "holds the character's file" in form


def test_the_longest_of_everything_still_prints():
    assert (
        "holds the character's file"
        in texts(document(at_the_limits(), SheetContents("table", cards=True)))[-1]
    )


@pytest.mark.parametrize("contents", [TABLE, SheetContents()], ids=["table", "full"])
def test_a_pick_is_named_and_an_items_notes_keep_their_lines(contents):
    character = plain(
        skills={"bp": {"ballistic": 8}},
        features=features(("combat-skill-focus", "ballistic"), ("energy-resistance", "fire")),
        items=[{"id": "backpack", "notes": "Left pocket:\n2 flares\n1 map"}],
    )
    lines = "\n".join(page.get_textpage().get_text_range() for page in document(character, contents))
    assert "+3 to Ballistic." in lines and "One combat skill" not in lines
    assert "against fire [" in " ".join(lines.split()) and "from fire." in lines
    assert {"2 flares", "1 map"} <= {line.strip() for line in lines.splitlines()}


def test_lines_for_notes_never_make_a_page():
    full = Spacer(0, 710)
    full.spaceAfter = 11
    assert printed([full, RestOfPage()], "", "letter").count == 1


def test_a_long_roll_breaks_between_its_terms():
    lines = plain_lines([Span("2d4+4d6+10")], 8, 44)
    assert ["".join(text for _, text in line.runs) for line in lines] == ["2d4+4d6", "+10"]


def test_at_its_tightest_the_leaf_keeps_every_word_and_the_pools_as_they_stand():
    evaluation = evaluate(ADEPT)
    in_play = CharacterInPlay(evaluation, PlayState(health_lost=7))
    counts = iter([3, 3, 3, 2])
    story = leaf(in_play.current, in_play, lambda _: next(counts))
    text = " ".join(texts(pdfium.PdfDocument(printed(story, "", "letter").pdf())))
    assert "HEALTH 45 NOW 38 ESSENCE 49" in text
    assert all(stack.label in text for stack in evaluation.profile.stacks)


def test_added_dice_are_printed_as_dice():
    taken = features("sneak-attack", "sneak-attack", ("weapon-specialization", "Bow"))
    text = " ".join(texts(document(plain(features=taken))))
    assert "sneak attack +2d6" in text and "1 more damage die: using Bow" in text

import re

import pytest

from tangent_builder.rules import evaluate
from tangent_builder.sheet.layout.lines import Span, plain_lines
from tests.sheet.characters import at_the_limits, monster
from tests.sheet.reading import letters, pages, sheet
from tests.support import case, plain

PAPERS = {"letter": (612, 792), "a4": (595, 842)}
CHARACTERS = {
    "blank": lambda: case("blank"),
    "soldier": lambda: case("soldier"),
    "monster": monster,
    "limits": at_the_limits,
}


@pytest.mark.trial
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", CHARACTERS)
def test_text_is_legible_and_inside_the_margins(name, paper):
    width, height = PAPERS[paper]
    for page in sheet(CHARACTERS[name](), paper):
        assert page.get_size() == pytest.approx((width, height), abs=1)
        sizes, lefts, bottoms, rights, tops = zip(*letters(page), strict=True)
        assert min(sizes) >= 7
        assert min(lefts) > 34 and max(rights) < width - 34
        # The line about the attached file stands as far from the edge as the header does.
        foot = 24 if "holds the character's file" in page.get_textpage().get_text_range() else 34
        assert min(bottoms) > foot and max(tops) < height - 24
        assert len(sizes) > 400, "a page is nearly empty"


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.trial
def test_long_lists_and_long_text_lose_nothing(paper):
    character = monster()
    printed = pages(character, paper)
    whole = " ".join(printed)
    assert re.findall(r"word(\d+)", whole) == [str(number) for number in range(5000)]
    listed = whole[whole.index("FEATURES") : whole.index("STANDING AND MEANS")]
    assert all(
        stack.label in listed for stack in evaluate(character).build.stacks if stack.first.kind == "feature"
    )
    assert "Heavy Energy (Intellect)" in printed[0] + printed[1]
    for number, page in enumerate(printed, 1):
        assert "Her Most Serene" in page
        assert f"Page {number} of {len(printed)}" in page


@pytest.mark.trial
def test_a_page_may_end_anywhere():
    for lines in range(1, 150, 11):
        whole = " ".join(pages(plain(description="\n".join(f"line{n}" for n in range(lines)))))
        assert len(re.findall(r"line\d+", whole)) == lines
        assert "Never below 0." in whole


def test_skills_start_the_second_page_and_the_calculator_has_the_last_two():
    printed = pages(case("soldier"))
    assert len(printed) == 5
    assert "SKILLS Total" in printed[1]
    assert "1st Point blank" in printed[-2] and "Weapon dice" in printed[-2]
    assert "YOU ATTACK" in printed[-1] and "YOU ARE HIT" in printed[-1]


def test_pages_are_black_on_white_and_light_on_ink():
    for page in sheet(case("soldier")):
        bitmap = page.render(rev_byteorder=True, prefer_bgrx=True)
        pixels = bytes(bitmap.buffer)
        assert pixels[0::4] == pixels[1::4] == pixels[2::4]
        assert sum(pixels[0::4]) / len(pixels[0::4]) > 0.88 * 255


@pytest.mark.parametrize(
    ("spans", "last"),
    [
        ([Span("a line 5 ft")], "5 ft"),
        ([Span("a line "), Span("CR", bold=True), Span("\u00a015")], "CR\u00a015"),
        ([Span("a line "), Span("12", bold=True), Span(";")], "12;"),
    ],
)
def test_a_line_does_not_end_inside_a_distance_or_where_the_weight_changes(spans, last):
    (whole,) = plain_lines(spans, 10, 500)
    _, second = plain_lines(spans, 10, whole.width - 1)
    assert "".join(text for _, text in second.runs) == last


def test_agility_without_size_is_marked_where_it_differs_from_the_first_page():
    # A Risakin is Large, which takes 2 from Agility except in combat skills.
    large = pages(plain(species="risakin"))[1]
    assert "Acrobatics AGI -2" in large and "Ballistic AGI* +0" in large and "* Without size" in large
    assert "*" not in pages(plain())[1]


def test_an_untrained_kick_has_a_chance_to_hit_as_well_as_a_mean_damage():
    chances, _, means = " ".join(pages(plain())).partition("CHANCE TO HIT")[2].partition("MEAN DAMAGE")
    assert "Feet" in chances and "2. Feet" in means

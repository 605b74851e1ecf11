"""The GM's screen. Expected numbers are from the combat chapter."""

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import amending
from tangent_builder.rulebook.amendments import Amendments
from tangent_builder.sheet.encounters.screen import render_gm_screen
from tests.sheet.reading import fitting_texts


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_it_is_one_page_with_the_books_numbers(paper):
    (text,) = fitting_texts(render_gm_screen(core_campaign(), paper))
    for words in (
        "With no defense, reach 15",
        "Natural 20 counts 30",
        "From rank 0 6 11 16 21 26 Actions 1 2 3 4 5 6",
        "Long -10 5 × range",
        "Flanking +2",
        "Head 1 -4 Reason",
        "Left leg 9–10 -2 Might",
        "Force Kinetic, meets 1/2 of armor",
        "Gravity none 1/2",
        "at most 1/2 of it",
        "Nearly impossible 30 4",
        "Stunned You lose your actions",
        "3 Trooper",
        "20 Cosmic",
    ):
        assert words in text
    assert "Bleeding Out" not in text  # It belongs to another rule for dying.


def test_it_follows_the_house_rules():
    changed = Amendments.of({"unopposed_cr": 12, "action_penalty": 4, "flanking": 3}, {})
    (text,) = fitting_texts(render_gm_screen(amending(core_campaign(), changed)))
    assert all(words in text for words in ("reach 12", "another -4", "Flanking +3"))

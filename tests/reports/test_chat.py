"""A character as text for a chat."""

from tangent_builder.reports.chat import chat_text
from tangent_builder.rules import evaluate
from tests.rules.companions.owners import MULE, ace
from tests.sheet.characters import at_the_limits, monster
from tests.support import plain


def test_it_has_the_numbers_for_play_and_none_of_the_notes():
    gunner = plain(
        name="Io",
        abilities={"agility": 3},
        skills={"bp": {"ballistic": 8}},
        items=[{"id": "medium-rifle", "notes": "SECRET"}],
        notes="SECRET",
    )
    text = chat_text(evaluate(gunner), {"health": 12})
    assert "Medium Rifle +11/+6 (" in text and "Skills: Ballistic +11" in text and "Health 12/30" in text
    assert "SECRET" not in text


def test_what_a_player_typed_is_no_markup_mention_link_or_command():
    typed = "/ban @everyone **a** _b_ `c` ||d|| <@1> [e](https://x.test)\u202e"
    text = chat_text(evaluate(plain(name=typed, companions=[{"name": typed}])))
    assert not set(text) & set("@*_`|<>[]\u202e") and "://" not in text
    assert text.startswith("Tangent: /ban ＠everyone")


def test_long_lists_are_cut_to_fit_one_message():
    text = chat_text(evaluate(monster()))
    assert 1800 < len(text) <= 2000 and " more\n" in text
    assert len(chat_text(evaluate(at_the_limits()))) <= 2000


def test_a_vehicle_comes_with_its_numbers():
    # Agility 3 + rank 2 - 4 for Huge, and 3d10 five times over + Agility 3 + rank 2.
    line = chat_text(evaluate(ace(MULE | {"weapons": ["light-autocannon"]}))).splitlines()[-1]
    assert line.startswith("With: Mule · Structure 250 · ") and line.endswith("Light Autocannon +1, 15d10+5")

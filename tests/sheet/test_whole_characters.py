"""Four characters whose numbers were worked out by hand, and the samples."""

import pytest

from tangent_builder.bundled import RESOURCES
from tangent_builder.cli.tables import print_character
from tangent_builder.exchange.readings import read_character
from tangent_builder.rules import evaluate
from tests.sheet.characters import CASTER, FLYER, SOLDIER, SYNTHETIC, picture
from tests.sheet.reading import pages, sheet
from tests.support import plain

PAPERS = ("letter", "a4")
WORKED = {
    "soldier": (
        SOLDIER,
        [
            # Agility 3 + rank 8 + 3 levels + Weapon Focus 1; 2d8 and a die for the Specialization.
            "Medium Rifle 11 +15 +10 +5 3d8+14 piercing, 150 ft penetration 1",
            "/ 40",
            # Strength 2 + rank 3, and 1 for each die.
            "Mono Sword 3 +5 2d6+7 slashing, melee penetration 5, critical on 19–20",
            "Torso 2–4 -2 10 10 20",
            "Right leg 7–8 -2 10 10",
            "FIELD AP 50",
            "Urban and Colony",
        ],
        [
            "Ballistic (Rifles) +14 3 levels, rank 11",
            "Knife ×2 carried",
            "Salt & Iron <b>x",
            "Mule (vehicle) Pulls to the left.",
            "Appearance Tall and grey. Personality Dry. Flaws Proud. Bonds Her squad.",
            "Backstory Born on a barge. Notes Owes Teo a drink.",
            "1st Medium, 2nd Short, 3rd Point blank +10",
        ],
    ),
    "caster": (
        CASTER,
        # Intellect 3 + Attune 6; 2d6 for one stage, a die for each rank, Intellect 3 + Chaos 4.
        [
            "Corrosion 6 CR 19 CR 14 4d6+7 corrosive, short penetration 5, 1 Essence, Reflex half",
            "ESSENCE 13",
        ],
        ["Corrosion 2 1 +9 +9 19", "Damage 4d6 corrosive"],
    ),
    "synthetic": (
        SYNTHETIC,
        # An android has DR 5 all over, and the plating adds 10.
        ["STRUCTURE 60", "Eye Laser 2 +4 2d6+4 fire, 20 ft", "Left arm 6 -4 15 15", "Right arm 5 -4 5 5"],
        ["Head 2/", "Left arm 5/", "Blade Fist (right arm) [1 node", "Eye Laser [head, 2 nodes"],
    ),
    "flyer": (
        FLYER,
        # Agility 2 + rank 5, and -2 to strike for size, which doubles the dice and the range.
        ["Bow 5 +5 2d8+7 piercing, 100 ft", "Fists 0 +1 2d6+3", "FLY 60", "REACH 10 ft"],
        ["480"],
    ),
}


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", WORKED)
def test_the_sheet_has_the_numbers_worked_by_hand(name, paper):
    character, in_play, later = WORKED[name]
    first, *rest = pages(character, paper)
    assert [words for words in in_play if words not in first] == []
    assert [words for words in later if words not in " ".join(rest)] == []


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("path", sorted((RESOURCES / "samples").iterdir()), ids=lambda path: path.name)
@pytest.mark.trial
def test_a_samples_first_page_holds_all_that_play_needs(path, paper):
    second = pages(read_character(path).model_copy(update={"portrait": picture()}), paper)[1]
    assert "SKILLS Total" in second and "ATTACKS" not in second


def test_what_is_counted_in_an_attack_is_not_called_situational():
    assert "using the chosen weapon" not in " ".join(pages(SOLDIER))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_the_portrait_is_on_the_first_page(kind):
    document = sheet(plain(portrait=picture(kind=kind)))
    assert [type(found).__name__ for found in document[0].get_objects()].count("PdfImage") == 1


@pytest.mark.parametrize(
    ("made", "why"),
    [
        (lambda: "not base 64 é", "no readable"),
        (lambda: picture()[:200], "no readable"),
        (lambda: picture(kind="GIF"), "no readable"),
        (lambda: picture((6000, 6000), mode="1"), "too large"),
    ],
)
def test_a_bad_portrait_is_left_out_with_a_word(made, why):
    assert f"Portrait left out: it is {why}" in pages(plain(portrait=made()))[0]


def test_the_terminal_lists_attacks_armor_and_powers(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    for character in (SOLDIER, CASTER):
        print_character(evaluate(character))
    printed = " ".join(capsys.readouterr().out.split())
    for words in ("Medium Rifle +15/+10/+5 3d8+14 piercing 150 ft 40", "Torso 20", "Corrosion 2 1 +9 19 4d6"):
        assert words in printed

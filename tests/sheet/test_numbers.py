"""The numbers on the sheet, against ones worked out by hand."""

from fractions import Fraction

import pytest

from tangent_builder.exchange.readings import read_character
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tangent_builder.sheet.render import render_sheet
from tangent_builder.sheet.words import whole_percent
from tests.sheet.reading import pages, text
from tests.support import case, features, plain

SCOUT = plain(
    name="Vesna",
    player="Kim",
    abilities={"strength": 3, "agility": 2, "stamina": 1, "intellect": 1, "wisdom": 2, "charisma": 1},
    checks={"reflex": 1},
    vitality=2,
    health=3,
    skills={"bp": {"ballistic": 6, "defense": 6, "melee": 8, "alertness": 4, "stealth": 3}},
    features=features(("skill-focus", "stealth"), ("weapon-focus", "Carbine")),
    disadvantages=[{"id": "nightmares", "bp": 2}],
)


@pytest.fixture(scope="module", params=["letter", "a4"])
def scout(request):
    return pages(SCOUT, request.param)


@pytest.mark.parametrize(
    "expected",
    [
        "SPECIES Human",
        "SIZE Medium PLAYER Kim",
        "AGILITY +2 Reflex +7",
        "STRENGTH +3 Might +8",
        "DEFAULT +7 SOCIAL +3",
        "WALK 30 SWIM 15",
        "REACH 5 ft",
        "VITALITY 40",
        "HEALTH 45",
        "Points 3 Debt limit 2",
        "INITIATIVE +7 DEFENSE +8 TOUGHNESS 1",
        "Defenses in a round +8 / +3 Armed, against melee +10 / +5",
        "Torso 2–4 -2 0",
        "Ballistic 6 +8 +3 _____ +8",
        "Melee 8 +11 +6 _____ +11",
        "Fists 0 +3 1d6+3 blunt, melee non-lethal",
        "Stealth +7",
    ],
)
def test_first_page_has_all_that_play_needs(scout, expected):
    assert expected in scout[0]


@pytest.mark.parametrize(
    "expected",
    [
        "Stealth AGI 3 +2 +2 +7",
        "Athletics STR +3 +3",
        "Weapon Focus (Carbine) Adds 1 to Strike",
        "Nightmares [2 BP]",
        "TECH LEVEL 3",
        "Budget 152",
        "Abilities 50 Strength +3: 15",
        "Skills 27",
        "Verdict: Legal",
        # Unopposed needs a 7 on the die; against Defense 5 the chance is 60.75%.
        "1st Short, 2nd Point blank +8 70 77 74 71 68 65 61",
        "1st Extreme, 2nd Long -7 5",
        "Melee +11, Ballistic +8, Fists +3",
    ],
)
def test_later_pages_have_the_detail(scout, expected):
    assert expected in " ".join(scout[1:])


def test_a_situational_effect_is_listed_once(scout):
    assert " ".join(scout).count("the day after a nightmare") == 1


def test_only_a_character_that_is_not_legal_is_marked(scout):
    assert "see the ledger" not in scout[0]
    assert "ILLEGAL" in pages(case("one-over-budget"))[0]
    assert "NEEDS APPROVAL 1 finding" in pages(plain(abilities={"strength": 5}))[0]


@pytest.mark.parametrize(("approved", "words"), [(True, "Approved by the GM"), (False, "Refused by the GM")])
def test_the_ledger_says_what_the_gm_decided(approved, words):
    strong = evaluate(plain(id="kira", abilities={"strength": 5}))
    campaign = strong.campaign.deciding(decision_on(strong, strong.faults[0], approved))
    assert f"{words} Strength" in " ".join(pages(strong.character, campaign=campaign))


def test_the_gm_gets_every_finding():
    character = case("three-faults")
    printed = "".join(text(character).split())
    findings = evaluate(character).findings
    assert len(findings) >= 3
    assert all("".join(finding.message.split()) in printed for finding in findings)


def test_a_non_ability_is_a_dash():
    printed = text(plain(non_abilities=["strength"], items=[{"id": "sword", "equipped": True}]))
    for expected in ("STRENGTH — Might —", "Athletics STR — —", "Sword 0 — —"):
        assert expected in printed


def test_structure_takes_the_place_of_vitality_and_health():
    species = next(species for species in core_rulebook().species.values() if species.structure)
    first = pages(plain(species=species.id, vitality=1))[0]
    assert "STRUCTURE 65" in first
    assert "VITALITY" not in first


def test_what_a_species_is_born_with_is_listed():
    printed = text(plain(species="alterian"))
    for expected in (
        "Sleepless [inborn]",
        "-1 to Social skills: seen as xeno",
        "Lineage Aeld",
        "Powers Arcane",
    ):
        assert expected in printed


@pytest.mark.parametrize(
    ("chance", "printed"),
    [("0", "0"), ("1/400", "<1"), ("0.605", "61"), ("0.6025", "60"), ("399/400", ">99"), ("1", "100")],
)
def test_rounding_never_makes_a_chance_certain(chance, printed):
    assert whole_percent(Fraction(chance)) == printed


def test_the_sheet_opens_as_the_character_and_is_the_same_each_time(tmp_path):
    path = tmp_path / "sheet.pdf"
    path.write_bytes(render_sheet(evaluate(SCOUT)))
    assert read_character(path) == SCOUT
    assert render_sheet(evaluate(SCOUT)) == path.read_bytes()

"""NPC cards and the encounter sheet."""

import pypdfium2 as pdfium
import pytest

from tangent_builder.bundled import RESOURCES
from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.companions import companion_keys
from tangent_builder.character.model import MAX_LINE
from tangent_builder.character.npc import Npc
from tangent_builder.exchange.readings import read_character
from tangent_builder.planning.npcs import stock_npc
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.model import Encounter, EncounterSide, Entrant, SavedFight
from tangent_builder.play.state import PlayState, SavedCondition
from tangent_builder.play.supplies import Gauge
from tangent_builder.sheet.encounters.cards import render_npc_cards
from tangent_builder.sheet.encounters.fighters import render_encounter
from tangent_builder.sheet.encounters.parts import pool_boxes
from tests.rules.companions.owners import FIGHTER, ace
from tests.sheet.reading import fitting_texts

PAPERS = pytest.mark.parametrize("paper", ["letter", "a4"])
PIRATE = Npc(name="Pirate", tier=3, role="ranged-dps", species="human", items=[{"id": "medium-rifle"}])
MINION = Npc(name="Deckhand", tier=1)
MARKUP = "Q&A <b>x</b> &lt; 李 "
LONG = (MARKUP * MAX_LINE)[:MAX_LINE]


def sheet_of(party, foes, paper="letter", **keys):
    sides = (EncounterSide(name="Party", fighters=party), EncounterSide(name="Foes", fighters=foes))
    return render_encounter(Fight(Encounter(sides=sides, **keys), core_campaign()), paper)


@PAPERS
def test_eight_plain_cards_share_a_page(paper):
    (text,) = fitting_texts(render_npc_cards([PIRATE] * 8, core_campaign(), paper))
    # Tier 3 has +1 in each ability, rank 8, 15 more in each pool and DR 8.
    for words in ("Tier 3", "Medium Rifle +9/+4 2d8+9 piercing", "Health 45", "DR 8", "Reflex +4"):
        assert text.count(words) == 8


def test_long_cards_lose_nothing():
    tall, endless = (
        PIRATE.model_copy(update={"name": name, "notes": "\n".join(f"{name[0]}{n}z" for n in range(count))})
        for name, count in (("Tall", 50), (LONG, 200))
    )
    text = " ".join(fitting_texts(render_npc_cards([endless, tall, MINION], core_campaign())))
    assert all(f"{first}{n}z" in text for first, count in (("T", 50), ("Q", 200)) for n in range(count))
    assert text.count("<b>x</b>") == LONG.count("<b>x</b>")


def test_a_card_says_what_could_not_be_used_and_no_npcs_is_a_page():
    (text,) = fitting_texts(render_npc_cards([Npc(role="snipper")], core_campaign()))
    assert "snipper" in text
    assert "no NPCs" in fitting_texts(render_npc_cards([], core_campaign()))[0]


@PAPERS
def test_thirteen_fighters_take_one_leaf_even_with_no_squad(paper):
    samples = sorted((RESOURCES / "samples").glob("*.json"))[:5]
    party = [Entrant(character=read_character(path)) for path in samples]
    kinds = [*["pirate"] * 6, "pirate-boss", "guard-robot"]
    foes = [Entrant(npc=stock_npc(core_campaign().book, kind)) for kind in kinds]
    texts = fitting_texts(sheet_of(party, foes, paper))
    assert len(texts) == 2
    assert " ".join(texts).count("INIT ") == 13


def test_a_squad_is_one_block_with_each_members_wounds():
    hurt = PlayState(health_lost=13, conditions=(SavedCondition(id="bleeding"),))
    states = {"p.2": hurt, "p.3": PlayState(health_lost=99)}
    fight = SavedFight(round=3, turn="p", initiative={"p": (17,)}, states=states)
    owner = ace(FIGHTER, name="Ada")
    mule = Entrant(character=owner, companion=companion_keys(owner.companions)[0])
    (text,) = fitting_texts(sheet_of([mule], [Entrant(key="p", npc=PIRATE, count=4)], fight=fight))
    assert text.count("Medium Rifle +9/+4 2d8+9") == 1
    assert "Round 3, turn of Pirate ×4" in text and "INIT 17" in text
    assert "1 2 32 Pirate 2: Bleeding 3 0 Pirate 3: Dead 4" in text
    assert "Vehicle of Ada" in text and "Pulse Laser Battery" in text


def test_a_minion_is_one_box_which_is_crossed_when_it_drops():
    def strokes(count, **states):
        fight = SavedFight(states={f"m.{key[-1]}": state for key, state in states.items()})
        (page,) = pdfium.PdfDocument(sheet_of([], [Entrant(key="m", npc=MINION, count=count)], fight=fight))
        return sum(each.type == pdfium.raw.FPDF_PAGEOBJ_PATH for each in page.get_objects())

    assert strokes(5) == strokes(2) + 3
    assert strokes(5, no2=PlayState(health_lost=1)) == strokes(5) + 2


@pytest.mark.parametrize(
    ("now", "full", "boxes", "crossed"),
    [(30, 30, 30, 0), (32, 45, 23, 6), (1, 45, 23, 22), (0, 45, 23, 23), (900, 1000, 20, 2)],
)
def test_a_box_is_crossed_once_all_its_points_are_lost(now, full, boxes, crossed):
    ticks = pool_boxes(Gauge("health", "Health", now, full), 30)
    assert (ticks.count, ticks.crossed) == (boxes, crossed)


def test_a_large_fight_with_long_words_loses_nothing():
    foes = [Entrant(name=LONG, npc=PIRATE, count=2), Entrant(npc=PIRATE, count=70)]
    text = " ".join(fitting_texts(sheet_of([], foes, "a4", name=LONG, notes="line\n" * 120)))
    assert text.count("<b>x</b>") >= 2 * LONG.count("<b>x</b>")
    assert text.count("line") == 120
    assert {str(number) for number in range(1, 71)} <= set(text.split())


def test_a_block_that_is_taller_than_a_page_runs_on():
    wide = "W" * MAX_LINE
    guns = [{"id": "medium-rifle", "name": f"Gun{n}z"} for n in range(90)]
    npc = Npc(name=wide, items=guns, story={wide: wide})
    for pdf in (sheet_of([], [Entrant(npc=npc)], name=wide), render_npc_cards([npc], core_campaign())):
        text = " ".join(fitting_texts(pdf))
        assert all(gun["name"] in text for gun in guns)

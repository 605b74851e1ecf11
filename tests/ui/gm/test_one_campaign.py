"""The library, the desk, Combat and Play agree on which campaign a character is in."""

from dataclasses import replace

import pytest

from tangent_builder.campaign.homebrew import amending
from tangent_builder.library.preferences import make_usual
from tangent_builder.library.store import Library
from tangent_builder.rulebook.amendments import Amendments, house_numbers
from tests.brews import campaign_with, knack
from tests.support import plain
from tests.ui.combat.controls import pick
from tests.ui.gm.gm import drop, sit_down, submit

DOC = plain(id="doc", name="Doc", features=[{"id": "knack"}])


@pytest.fixture
def library():
    """Doc is in Rim, whose homebrew gives 3 Defense. Bo is in no campaign."""
    library = Library.open()
    rim = campaign_with(features=[knack(effects=[{"add": 3, "to": "defense"}])])
    library.campaigns.save(replace(rim, id="rim", name="Rim"))
    library.campaigns.save(replace(campaign_with(), id="ash", name="Ash"))
    library.add(plain(id="bo", name="Bo"))
    library.add(DOC, "rim")
    yield library
    library.close()


def seen(evaluation):
    return evaluation.campaign.id, evaluation.stat("defense").value, evaluation.verdict.label


def seat_doc(gm):
    gm.screen.tabs.setCurrentWidget(gm.screen.party)
    gm.screen.party.roster.setFocus()
    gm.press("End", "Space")
    return gm.screen.party


def test_one_character_is_the_same_everywhere(library, start):
    make_usual("ash")
    gm = sit_down(start())
    assert gm.screen.queue.campaign.id == "ash"
    (member,) = seat_doc(gm).party.members
    assert member.caveat == "Not in this campaign: judged by Rim."
    found = [library.evaluation("doc"), member.evaluation]
    gm.press("Ctrl+T")
    pick(gm, "Attacker", "Doc")
    found.append(gm.screen.slots[0].now.evaluation)
    assert gm.screen.odds.book.find("feature.knack")
    assert gm.screen.slots[1].now.book is gm.screen.odds.book  # The stock opponent's.
    assert gm.screen.whose_rules.isHidden()
    pick(gm, "Target", "Bo")
    assert gm.screen.whose_rules.text().startswith("The rules of Rim apply, since Doc attacks. Bo keeps")
    gm.press("Ctrl+R")
    found.append(gm.screen.subject())
    assert [seen(each) for each in found] == [("rim", 3, "Legal")] * 4
    library.assign("doc", "ash")
    gm.screen.follow_library()
    assert gm.screen.subject().campaign.id == "ash"


def test_the_desk_moves_a_character_and_its_variant_to_its_campaign(library, start):
    make_usual("ash")
    gm = sit_down(start())
    tab = seat_doc(gm)
    variant = library.variants.branch("doc").variant
    gm.click("Move Doc to this campaign")
    assert not tab.party.members[0].elsewhere
    assert [library.campaign_for(each).id for each in ("doc", variant, "bo")] == ["ash", "ash", ""]


def test_a_file_is_in_the_campaign_that_it_names_or_else_in_that_of_its_character(library):
    make_usual("ash")
    named = library.campaigns.load("ash").named_in(DOC)
    files = (named, DOC, plain(id="bo"), plain(id="new"), plain())
    assert [library.campaign_id_of(each) for each in files] == ["ash", "rim", "", "ash", "ash"]


def test_combat_picks_from_the_party_with_its_companions(library, start, tmp_path):
    make_usual("rim")
    gm = sit_down(start())
    rex = {"name": "Rex", "build": {"form": "predator"}}
    drop(gm, submit(tmp_path, "ada", features=[{"id": "knack"}], companions=[rex]))
    gm.press("Ctrl+T")
    assert gm.screen.attacker.currentText() == "Ada (Rim party)"
    assert seen(gm.screen.slots[0].now.evaluation)[:2] == ("rim", 3)
    pick(gm, "Target", "Rex (Ada's)")
    assert gm.screen.slots[1].now.evaluation.campaign.id == "rim"


def test_a_changed_number_reaches_the_party_combat_and_play(library, start):
    keys = {each.path: key for key, each in house_numbers().items()}
    numbers = {keys["numbers.vitality_base"]: 40, keys["combat.unopposed_cr"]: 11}
    library.campaigns.change("rim", lambda rim: amending(rim, Amendments.of(numbers, {})))
    make_usual("rim")
    gm = sit_down(start())
    found = [seat_doc(gm).party.members[0].evaluation]
    gm.press("Ctrl+T")
    pick(gm, "Attacker", "Doc")
    found.append(gm.screen.slots[0].now.evaluation)
    gm.click("Does not defend")
    assert gm.screen.odds.strike.value.text() == "+0 vs 11"
    gm.press("Ctrl+R")
    assert [each.stat("vitality").value for each in (*found, gm.screen.subject())] == [40] * 3


def test_the_partys_median_has_a_library_member_by_its_own_campaign(library, start, tmp_path):
    make_usual("ash")
    gm = sit_down(start())
    seat_doc(gm)
    drop(gm, submit(tmp_path, "ada"))
    (doc,) = gm.screen.review.case._others(gm.screen.queue, *gm.screen.queue.cases.values())
    assert seen(doc) == ("rim", 3, "Legal")

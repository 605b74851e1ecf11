from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import Decision, core_campaign
from tangent_builder.exchange.campaign_file import dump_campaign
from tangent_builder.exchange.character_file import dump_character
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.campaign_work import delete_campaign
from tangent_builder.library.gm.submissions import Submissions
from tangent_builder.library.handouts import handout, updated
from tests.support import plain

RIM = replace(core_campaign(), name="Rim", budget=175)


def decision(who, approved=True, **keys):
    return Decision(character=who, seal="s", approved=approved, **keys)


def test_two_windows_keep_each_others_decisions(library, other_window):
    mine = library.campaigns.save(RIM.deciding(decision("a")))
    theirs = other_window.campaigns.load(mine.id)
    other_window.campaigns.save(theirs.deciding(decision("a", False)).deciding(decision("b")))
    saved = library.campaigns.save(replace(mine, budget=200).deciding(decision("c")))
    assert saved.budget == 200
    assert {each.character: each.approved for each in saved.decisions} == {"a": False, "b": True, "c": True}


def test_a_withdrawn_decision_is_not_brought_back_by_a_stale_copy(library, other_window):
    mine = library.campaigns.save(RIM.deciding(decision("a")))
    other_window.campaigns.change(mine.id, lambda now: now.withdrawing(decision("a")))
    assert library.campaigns.save(mine).decisions == ()


def test_a_campaign_that_could_not_be_read_back_is_not_saved(library):
    saved = library.campaigns.save(RIM)
    with pytest.raises(LibraryError, match=r"feature\.nothing"):
        library.campaigns.save(replace(saved, bans=frozenset({"feature.nothing"})))
    assert library.campaigns.load(saved.id).banned == frozenset()


def test_the_campaign_follows_copies_and_stays_out_of_the_file(library):
    rim = library.campaigns.save(RIM)
    kira = library.add(plain(name="Kira"), rim.id)
    assert library.evaluation(library.duplicate(kira.id).id).ledger.budget == 175
    assert rim.id.encode() not in dump_character(library.load(kira.id))


def test_deleting_a_campaign_keeps_its_characters(library):
    rim = library.campaigns.save(RIM)
    kira = library.add(plain(name="Kira"), rim.id)
    Submissions(library.database).keep(rim.id, "a", kira, "kira.pdf")
    delete_campaign(library.database, rim.id)
    assert library.evaluation(kira.id).ledger.budget == 150
    assert library.campaign_last_seen(kira.id).budget == 175
    assert Submissions(library.database).holders(rim.id) == []


def test_submissions_keep_each_version_once_with_the_current_one_last(library):
    for label, name in enumerate(("One", "One", "Two", "One")):
        Submissions(library.database).keep("rim", "a", plain(name=name), str(label))
    Submissions(library.database).keep("rim", "b", plain(), "")
    Submissions(library.database).keep("core", "a", plain(), "")
    assert [each.label for each in Submissions(library.database).versions("rim", "a")] == ["2", "0"]
    Submissions(library.database).forget("rim", "a")
    assert (Submissions(library.database).holders("rim"), Submissions(library.database).holders("core")) == (
        ["b"],
        ["a"],
    )


def test_a_handout_says_nothing_about_anyone():
    campaign = RIM.deciding(decision("a", name="Kira", finding="Too strong", comment="A spy"))
    text = dump_campaign(handout(campaign.deciding(decision("name:Oren")))).decode()
    assert '"character": "a"' in text
    assert not any(word in text for word in ("Kira", "Too strong", "A spy", "Oren"))


def test_an_import_replaces_handed_out_decisions_but_never_the_gms_own():
    own = decision("a", False, name="Kira", comment="No")
    copy = RIM.deciding(decision("a")).deciding(decision("c"))
    assert set(updated(RIM.deciding(own).deciding(decision("b")), copy).decisions) == {own, decision("c")}

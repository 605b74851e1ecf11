"""The desk keeps every version, and agrees with the command."""

import json
import os
import zipfile

import pytest

from tangent_builder.exchange.campaign_file import read_campaign
from tangent_builder.exchange.readings import read_character
from tangent_builder.rules import evaluate
from tangent_builder.ui.gm.versions_dialog import VersionsDialog
from tangent_builder.ui.kit.list_dialog import ListDialog
from tests.support import install_released
from tests.ui.gm.gm import choose, copied_reply, drop, rows, sit_down, submit


@pytest.fixture
def gm(start):
    return sit_down(start())


def on_desk(gm):
    return gm.screen.review.case.evaluation.record


def dated(path, seconds):
    os.utime(path, (seconds, seconds))
    return path


@pytest.mark.parametrize("sign", ["fewer awards", "an earlier date", "seen before"])
@pytest.mark.parametrize(("answer", "health"), [("Keep the newer", 2), ("Use the older", 1)])
def test_an_older_file_asks_before_it_takes_the_row(gm, tmp_path, sign, answer, health):
    old = dated(submit(tmp_path / "old", "ada", health=1), 1.7e9)
    new = submit(tmp_path / "new", "ada", health=2, awards=[{"points": 1}] * (sign == "fewer awards"))
    if sign == "seen before":
        drop(gm, old)
    drop(gm, dated(new, 1.7e9 + 60 * (sign == "an earlier date")))
    drop(gm, old)
    assert on_desk(gm).health == 2
    gm.click(answer)
    assert (len(rows(gm)), on_desk(gm).health) == (1, health)


def test_any_version_can_be_put_back_and_stays_there(gm, tmp_path):
    for health in (1, 2, 3):
        drop(gm, submit(tmp_path, "ada", health=health))
    gm.click("Versions…")
    (dialog,) = gm.shown(VersionsDialog)
    dialog.list.setCurrentRow(2)
    assert "Health 45 → 35" in dialog.changes.toPlainText()
    gm.click("Use this version")
    gm.press("Ctrl+L")
    assert on_desk(sit_down(gm)).health == 1
    gm.click("Versions…")
    assert gm.shown(VersionsDialog)[0].list.count() == 3


@pytest.mark.parametrize(
    "keys",
    [[{}, {"char-species": "Brae"}], [{"char-name": "Kit", "char-species": s} for s in ("Human", "Brae")]],
    ids=["nameless", "named"],
)
def test_two_folio_exports_are_one_character_only_by_a_name(gm, tmp_path, keys):
    for each in keys:
        (path := tmp_path / "_Persona.json").write_text(json.dumps({"char-name": ""} | each))
        drop(gm, path)
    assert len(rows(gm)) == (1 if "char-name" in keys[0] else 2)


def test_one_name_from_two_players_with_no_id_gets_two_rows(gm, tmp_path):
    for player in ("Ann", "Ben"):
        drop(gm, submit(tmp_path, "kit", id=None, player=player))
    assert sorted(rows(gm, 2)) == [("Ann",), ("Ben",)]


def test_a_zip_is_read_and_what_is_no_character_is_named(gm, tmp_path):
    with zipfile.ZipFile(tmp_path / "party.zip", "w") as archive:
        for name in ("ada", "bo"):
            archive.write(submit(tmp_path, name), f"{name}.json")
        archive.writestr("map.png", "?")
    drop(gm, tmp_path / "party.zip")
    assert rows(gm, 1) == [("Ada",), ("Bo",)]
    assert gm.shown(ListDialog)[0].sections["Not looked at"][0].endswith("map.png: is not a Tangent file.")


def test_a_decision_on_a_file_with_no_id_is_handed_out_without_its_name(gm, tmp_path):
    drop(gm, path := submit(tmp_path, "kit", id=None, abilities={"strength": 5}))
    gm.fill("Comment for the player", "Only because of the arm")
    gm.click("Approve")
    gm.click("Hand out…")
    gm.choose_file(handout := tmp_path / "rim.campaign.json")
    assert "comments stay out" in gm.toast().label.text()
    assert not any(word in handout.read_text("utf-8") for word in ("Kit", "the arm"))
    assert (rows(gm, 0), evaluate(read_character(path), read_campaign(handout)).verdict) == (
        [("✓ Legal",)],
        "legal",
    )


@pytest.mark.parametrize(("answer", "dice"), [("Include the edits", "3d10"), ("Leave them out", "2d10")])
def test_the_handout_has_the_homebrew_that_the_desk_judges_by(start, home, tmp_path, answer, dice):
    install_released("gm.sqlite", home)
    gm = sit_down(start())
    gm.click("Hand out…")
    gm.click(answer)
    gm.choose_file(tmp_path / "rim.campaign.json")
    handout, queue = read_campaign(tmp_path / "rim.campaign.json"), gm.screen.queue
    assert handout.packs[0].items[0].weapon.dice == dice
    assert handout.packs == queue.campaign.packs == gm.window.library.campaigns.load(handout.id).packs
    assert all(evaluate(case.character, handout).verdict is case.verdict for case in queue.cases.values())


def test_a_comment_that_waits_for_its_decision_is_kept_and_sent(gm, tmp_path):
    drop(gm, submit(tmp_path, "ada", abilities={"strength": 5}), submit(tmp_path, "bo"))
    gm.fill("Comment for the player", "Why so strong?")
    choose(gm, "Bo")
    gm.press("Ctrl+L")
    choose(sit_down(gm), "Ada")
    assert "GM: Why so strong?" in copied_reply(gm)
    assert rows(gm)[0] == ("▲ Needs approval", "Ada")

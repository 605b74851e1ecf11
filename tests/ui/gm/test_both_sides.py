"""A GM and a player, each with a library of their own."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import with_packs
from tangent_builder.exchange.character_file import dump_character
from tangent_builder.library.store import Library
from tangent_builder.rulebook.schema.pack import Pack
from tests.support import plain
from tests.ui.gm.gm import changes_shown, copied_reply, drop, finish, let_go, rows, sit_down, until

KNACK = {"id": "void-knack", "name": "Void Knack", "category": "general", "bp": 7}
PACK = Pack.model_validate_json(json.dumps({"id": "rim", "name": "Rim Worlds", "features": [KNACK]}))


def take(player, name):
    player.press("Ctrl+F")
    player.type(name)
    player.press("Return")


def send_pdf(player, path):
    player.press("Ctrl+E")
    player.choose_file(path)
    player.window.close()
    return path


@pytest.mark.trial
def test_a_campaign_is_handed_out_and_a_character_refused_mended_and_approved(start, tmp_path, monkeypatch):
    def at(home):
        monkeypatch.setenv("TANGENT_HOME", str(tmp_path / home))
        return start()

    gm = at("gm")
    gm.window.library.packs.save(PACK)
    sit_down(gm).shown(QAbstractButton, "New campaign…")[0].click()
    editor = gm.screen
    QTest.keyClicks(editor.pitch.name, "The Rim")
    editor.limits.budget.setValue(100)
    editor.packs.list.item(0).setCheckState(Qt.CheckState.Checked)
    QApplication.processEvents()
    gm.click("Done")
    until(gm, lambda: gm.screen.choice.currentText() == "The Rim")
    finish(gm)
    gm.click("Hand out…")
    gm.choose_file(tmp_path / "rim.campaign.json")
    gm.window.close()

    player = at("player")
    let_go(player, tmp_path / "rim.campaign.json")
    player.press("Ctrl+N")
    player.type("Ada")
    for background in ("Human", "Militaristic", "Mercenary", "Soldier"):
        player.press("Ctrl+PgDown")
        take(player, background)
    player.step("features")
    take(player, "Void Knack")
    player.step("abilities")
    for _ in range(6):
        player.click("Raise Strength bought")
    first = send_pdf(player, tmp_path / "ada.pdf")

    gm = sit_down(at("gm"))
    drop(gm, first)
    # Human 10 and Strength 30. The homebrew is a free pick, and needs no approval in its own campaign.
    assert [taken.id for taken in gm.screen.subject().character.features] == ["void-knack"]
    assert rows(gm, 0, 1, 3, 4) == [("▲ Needs approval", "Ada", "40/100", "1 to decide")]
    gm.fill("Comment for the player", "Five would do.")
    gm.click("Refuse")
    reply = copied_reply(gm)
    assert reply.startswith("Ada needs changes before play.\n40 of 100 BP spent in The Rim.")
    assert "GM: Five would do." in reply
    gm.window.close()

    player = at("player")
    player.click("Open")
    player.step("abilities")
    player.click("Lower Strength bought")
    second = send_pdf(player, tmp_path / "ada again.pdf")

    gm = sit_down(at("gm"))
    assert rows(gm) == [("✗ Illegal", "Ada")]
    drop(gm, second)
    assert rows(gm, 0, 3) == [("▲ Needs approval", "35/100")]
    assert "Strength bought\n6\n5" in changes_shown(gm.screen.review.case)
    gm.click("Approve")
    assert rows(gm) == [("✓ Legal", "Ada")]
    assert copied_reply(gm).startswith("Ada is ready to play.")


HONEST = {"id": "ada", "name": "Ada", "abilities": {"strength": 5}}
TAKEN = {"features": [{"id": "void-knack"}]}
CHEATS = {
    "a budget of its own": ({"budget": 999, "vitality": 6}, "Give back 1 BP"),
    "an approval of its own": ({"approved": True, "decisions": [{"approved": True}]}, '"decisions"'),
    "a cheaper copy of the homebrew": (
        TAKEN | {"homebrew": {"features": [KNACK | {"bp": 0}]}},
        "bp is 7, not 0",
    ),
    "homebrew of its own": (
        {
            "features": [{"id": "luck"}],
            "homebrew": {"features": [KNACK | {"id": "luck", "name": "Luck", "bp": 0}]},
        },
        "Luck is a homebrew feature",
    ),
    "more than was approved": (
        {"abilities": {"strength": 6}},
        "Not decided yet:\n- Strength is bought to +6",
    ),
}


@pytest.mark.parametrize("cheat", CHEATS)
@pytest.mark.trial
def test_a_file_edited_by_hand_is_caught(start, tmp_path, cheat):
    library = Library.open()
    library.campaigns.save(replace(with_packs(core_campaign(), [PACK]), name="The Rim", budget=40))
    library.close()
    path = tmp_path / "ada.tangent.json"
    path.write_bytes(dump_character(plain(**HONEST)))
    gm = sit_down(start())
    drop(gm, path)
    gm.click("Approve")
    assert rows(gm) == [("✓ Legal", "Ada")]
    edits, told = CHEATS[cheat]
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | edits))
    drop(gm, path)
    assert rows(gm) != [("✓ Legal", "Ada")]
    assert told in copied_reply(gm)

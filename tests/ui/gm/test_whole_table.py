"""A GM and five players, each with a library of their own, from an empty campaign to a second award."""

import json
from contextlib import contextmanager

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tangent_builder.cli.commands import run
from tangent_builder.ui.shared.campaigns.content_tab import BANNED
from tangent_builder.ui.shared.sheet.view import SheetView
from tests.ui.gm.gm import drop, finish, let_go, rows, sit_down, until
from tests.ui.gm.test_both_sides import take
from tests.ui.gm.test_replies_and_awards import grid
from tests.ui.player import in_library, pick_text

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")
NAME_VERDICT_STATUS, NAME_BP = (1, 0, 5), (1, 3)
AIM = 15


class CountedGm:
    """Counts what the mouse does. Typing and Tab are free; a drop is one click, and a file dialog two."""

    def __init__(self, player):
        self.player, self.desk, self.clicks = sit_down(player), player.screen, 0

    def drop(self, folder):
        self.clicks += 1
        drop(self.player, folder)

    def click(self, *names):
        for name in names:
            self.clicks += 1
            self.player.click(name)

    def fill(self, name, text):
        self.clicks += 1
        self.player.fill(name, text)

    def choose_file(self, path):
        self.clicks += 2
        self.player.choose_file(path)

    def give(self, points, date, reason, plot_points=0, loot=None):
        self.clicks += 3  # The tab, and Give.
        bar = self.desk.tabs.tabBar()
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(2).center())
        self.player.click("Give an award…")
        dialog = QApplication.activeModalWidget()
        for field, value in zip(
            (dialog.points, dialog.plot, dialog.date, dialog.reason),
            (points, plot_points, date, reason),
            strict=True,
        ):
            field.selectAll()
            QTest.keyClicks(field, str(value))
        for box, text in zip((dialog.item, dialog.to), loot or (), strict=False):
            self.clicks += 2
            pick_text(box, text)
        QTest.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
        self.player.settle()


class Table:
    def __init__(self, start, folder, monkeypatch, capsys):
        self._start, self._folder, self._monkeypatch, self._capsys = start, folder, monkeypatch, capsys
        self.inbox, self.outbox = folder / "in", folder / "out"
        self.inbox.mkdir()
        self.outbox.mkdir()

    @contextmanager
    def at(self, home):
        self._monkeypatch.setenv("TANGENT_HOME", str(self._folder / home))
        player = self._start()
        yield player
        assert player.window.close()

    def hand_in(self, player, name):
        (path := self.inbox / f"{name}.tangent.json").unlink(missing_ok=True)
        player.press("Ctrl+Shift+E")
        player.choose_file(path)

    def hand_out(self, gm):
        (path := self._folder / "rim.campaign.json").unlink(missing_ok=True)
        gm.click("Hand out…")
        gm.choose_file(path)
        return path

    def read_reply(self, player, name):
        let_go(player, self.outbox / f"{name}.reply.json")
        QApplication.processEvents()
        if not (told := QApplication.activeModalWidget()):
            assert player.toast().label.text().startswith(f"The GM has accepted {name}.")
            player.click("Open")
            return {}
        sections = told.sections
        told.accept()
        player.settle()
        return sections

    def check(self, gm):
        """The command, given the handout, agrees with the desk."""
        with pytest.raises(SystemExit):
            run(["check", str(self.inbox), "--campaign", str(self.hand_out(gm)), "--json"])
        reports = json.loads(self._capsys.readouterr().out)
        marks = {"legal": "✓ Legal", "needs-approval": "▲ Needs approval", "illegal": "✗ Illegal"}
        assert [(each["name"], marks[each["verdict"]]) for each in reports] == sorted(rows(gm, 1, 0))


def set_house_rules(gm):
    sit_down(gm).shown(QAbstractButton, "New campaign…")[0].click()
    page = gm.screen
    QTest.keyClicks(page.pitch.name, "The Rim")
    gm.fill("Pitch", "Salvage crews, a long way from help.")
    page.show_tab("Content")
    pick_text(page.content.view, "Items by kind")
    page.content.tree.setCurrentItem(page.content.row("item-kind.armor"), BANNED)
    QTest.keyClick(page.content.tree, Qt.Key.Key_Space)
    QTest.keyClicks(page.content.search, "quick feature")
    page.content.tree.setCurrentItem(page.content.row("feature.quick"))
    QTest.keyClicks(page.content.price, "7\r")
    page.show_tab("Numbers")
    QTest.keyClicks(page.numbers.fields["ability_bp"], "6\r")
    gm.click("Done")
    until(gm, lambda: gm.screen.choice.currentText() == "The Rim")
    finish(gm)


def build(player, name):
    player.press("Ctrl+N")
    player.type(name)
    for background in ("Human", "Militaristic", "Mercenary", "Soldier"):
        player.press("Ctrl+PgDown")
        take(player, background)
    player.step("abilities")
    for _ in range(5 if name == "Ada" else 1):
        player.click("Raise Strength bought")
    if name == "Bo":
        player.step("property")
        take(player, "Kinetic Barrier")
    if name == "Cy":
        assert player.screen.editor.campaign.book.features["quick"].bp == 7
        assert "item.helmet" in player.screen.editor.campaign.banned


@pytest.mark.trial
def test_from_an_empty_campaign_to_a_second_award(start, tmp_path, monkeypatch, capsys):
    table = Table(start, tmp_path, monkeypatch, capsys)
    with table.at("gm") as window:
        set_house_rules(window)
        handout = table.hand_out(window)
    for name in NAMES:
        with table.at(name) as player:
            let_go(player, handout)
            build(player, name)
            table.hand_in(player, name)

    with table.at("gm") as window:
        gm = CountedGm(window)
        gm.drop(table.inbox)
        # Human 10, and 6 for each point of Strength.
        assert rows(window, *NAME_BP) == [("Ada", "40/150"), *((name, "16/150") for name in NAMES[1:])]
        table.check(window)
        gm.fill("Comment for the player", "Four would do.")
        gm.click("Refuse", "Send back", "Kinetic Barrier")
        window.type("No fields aboard")
        gm.click("Veto")
        gm.click("Send back", "Accept", "Accept", "Accept", "Write 5 replies")
        gm.choose_file(table.outbox)
        clicks = [gm.clicks]
        assert sorted(rows(window, *NAME_VERDICT_STATUS)) == [
            *((name, "✗ Illegal", "Sent back") for name in NAMES[:2]),
            *((name, "✓ Legal", "Accepted") for name in NAMES[2:]),
        ]
        table.check(window)
        gm.desk.tabs.setCurrentWidget(gm.desk.party)
        assert gm.desk.party.party.members[1].caveat.endswith("You vetoed this: Kinetic Barrier.")
    for name in NAMES:
        with table.at(name) as player:
            said = " ".join(table.read_reply(player, name).get("What the GM said", ()))
            assert ("Four would do" in said, "No fields" in said) == (name == "Ada", name == "Bo")
            if name == "Ada":
                player.step("abilities")
                player.click("Lower Strength bought")
            elif name == "Bo":
                player.step("review")
                (view,) = player.shown(SheetView)
                owned = next(s.cell for s in view.spots if s.cell.key == "owned.item.kinetic-barrier")
                assert owned.text.startswith("GM: No fields aboard · ")
                page = player.step("property")
                page.tabs.setCurrentWidget(page.inventory)
                player.settle()
                assert page.inventory.current.look.price == "✗ Equipped"
                player.click("Remove")
            assert [each.message for each in player.screen.editor.evaluation.faults] == []
            table.hand_in(player, name)

    with table.at("gm") as window:
        gm = CountedGm(window)
        gm.drop(table.inbox)
        assert sorted(rows(window, 5)) == [("Accepted",)] * 3 + [("Resubmitted",)] * 2
        gm.click("Accept", "Accept")
        gm.give(6, "2027-01-10", "The wreck", 2, ("Heavy Sniper Rifle", "Di"))
        gm.click("Write 5 replies")
        clicks.append(gm.clicks)
        table.check(window)
    for name in NAMES:
        with table.at(name) as player:
            (award,) = table.read_reply(player, name)["Awards"]
            assert ("Heavy Sniper Rifle" in award, "Plot Points 0 → 2" in award) == (name == "Di", True)
            player.step("abilities")
            player.click("Raise Agility bought")
            assert [each.message for each in player.screen.editor.evaluation.faults] == []
            if name == "Ed":  # He writes the second game's award down himself.
                player.step("advancement")
                for field, text in (("Points", "4"), ("Date", "2027-01-17"), ("Reason", "Pirates")):
                    player.fill(field, text)
                player.click("Record award")
            table.hand_in(player, name)

    with table.at("gm") as window:
        gm = CountedGm(window)
        gm.give(4, "2027-01-17", "The ambush")
        gm.drop(table.inbox)
        assert rows(window, 0, 5) == [("✓ Legal", "Changed since accepted")] * 5
        gm.click(*["Accept"] * 5, "Write 5 replies")
        clicks.append(gm.clicks)
        gm.desk.tabs.setCurrentWidget(gm.desk.awards)
        paid = "✓ 6\n2 Plot Points"
        assert sorted(grid(window)) == [
            ["The ambush\n2027-01-17", *["○ 4"] * 4, "✓ 4"],
            ["The wreck\n2027-01-10", *[paid] * 3, f"{paid}, Heavy Sniper Rifle", paid],
        ]
        table.check(window)
    for name in NAMES:
        with table.at(name) as player:
            table.read_reply(player, name)
            assert [each.message for each in player.screen.editor.evaluation.faults] == []
            table.hand_in(player, name)
            (character,) = in_library()
            assert [award.points for award in character.awards] == [6, 4]
            assert json.loads(player.window.library.play.load(character.id))["plot_points"] == 2

    with table.at("gm") as window:
        drop(sit_down(window), table.inbox)
        assert rows(window, 0) == [("✓ Legal",)] * 5
        table.check(window)
    # The first week has a refusal, a veto and the choice of a folder. The others each have an award.
    assert clicks == [13, 11, 10] and max(clicks) <= AIM

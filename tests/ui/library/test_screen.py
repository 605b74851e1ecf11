from dataclasses import replace
from datetime import UTC, datetime

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.samples import ready_made
from tangent_builder.library.store import Library, Summary
from tangent_builder.ui.app import open_window
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.library.screen import Shelf
from tests.support import case_path, plain
from tests.ui.player import in_library, stock


def names(player):
    return [card.name for card in player.window.home.grid.cards]


def test_the_first_start_offers_the_ready_made_characters(start):
    player = start()
    assert player.screen.welcome.isVisible()
    assert names(player) == [character.name for character in ready_made()]
    player.press("Right", "Return")
    player.fill("Name", "Mine now")
    player.press("Ctrl+L")
    assert names(player) == ["Mine now"]
    assert not player.screen.welcome.isVisible()
    player.shelf(Shelf.READY_MADE)
    assert names(player)[1] == ready_made()[1].name


@pytest.mark.parametrize("sign", ["[", "(", "%", "_", "'", "*"])
def test_search_is_literal(start, sign):
    stock(plain(name=f"A{sign}B"), plain(name="AxB"))
    player = start()
    player.press("Ctrl+F")
    player.type(f"a{sign}")
    assert names(player) == [f"A{sign}B"]


def test_search_knows_players_and_backgrounds_and_says_when_nothing_matches(start):
    stock(plain(name="Io", player="Sam", species="dwerg"), plain(name="Europa", player="Sam"))
    player = start()
    player.press("Ctrl+F")
    player.type("sam dwerg")
    assert names(player) == ["Io"]
    player.type("q")
    assert player.screen.empty.isVisible()
    assert not player.command("Export PDF…").isEnabled()
    player.press("Esc")
    assert len(names(player)) == 2


@pytest.mark.parametrize("key", ["Del", "Backspace"])
def test_duplicate_delete_and_restore(start, key):
    stock(plain(name="Io"))
    player = start()
    player.press("Ctrl+D")
    assert names(player) == ["Io (copy)", "Io"]
    player.press(key)
    assert names(player) == ["Io"]
    player.toast().offer.click()
    assert sorted(names(player)) == ["Io", "Io (copy)"]


def test_deleting_for_good_asks_first(editing):
    player = editing(plain(name="Io"))
    player.command("Delete").trigger()
    player.shelf(Shelf.TRASH)
    player.answer_next_question("Cancel")
    player.click("Delete for good")
    assert len(in_library(trashed=True)) == 1
    player.answer_next_question("Delete for good")
    player.click("Delete for good")
    assert in_library(trashed=True) == in_library() == []


def test_the_same_file_is_imported_once(start):
    player = start()
    for _ in range(2):
        player.press("Ctrl+I")
        player.choose_file(case_path("soldier"))
    assert names(player) == ["Sample Soldier"]
    assert player.toast().label.text() == "Sample Soldier is in the library already."


def test_a_broken_file_is_named_and_the_others_still_import(start, tmp_path):
    (tmp_path / "empty.json").touch()
    player = start()
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path) for path in (tmp_path / "empty.json", case_path("soldier"))])
    how = (Qt.DropAction.CopyAction, dropped, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    player.window.dropEvent(QDropEvent(QPointF(), *how))
    assert "empty.json: is empty." in player.read_message()
    assert names(player) == ["Sample Soldier"]


def test_only_the_cards_on_screen_are_loaded(start, monkeypatch):
    now, loaded = datetime.now(UTC), []
    rows = [
        Summary(str(number), f"Clone {number}", "", "human", None, None, None, None, now)
        for number in range(5000)
    ]
    monkeypatch.setattr(Library, "summaries", lambda library, trashed=False: [] if trashed else rows)
    monkeypatch.setattr(Library, "look_at", lambda library, key: loaded.append(key) or plain())
    player = start()
    player.press("End")
    player.window.grab()
    assert "4999" in loaded
    assert len(loaded) < 50


def test_a_damaged_library_is_reported_and_the_window_still_works(start, home):
    stock(plain())
    for file in home.iterdir():
        if file.is_file():
            file.write_bytes(b"not a database " * 100)
    player = start()
    assert "Your library could not be read." in player.read_message()
    assert not player.screen.welcome.isVisible()
    player.press("Ctrl+N")
    player.type("I")
    assert player.screen.notice.isVisible()


def test_the_library_is_opened_after_the_first_paint(qtbot, monkeypatch):
    events, really_open = [], Library.open
    monkeypatch.setattr(Library, "open", lambda: events.append("open") or really_open())
    window = open_window()
    qtbot.addWidget(window)
    window.first_painted.connect(lambda: events.append("paint"))
    qtbot.waitUntil(lambda: events == ["paint", "open"])


def test_cards_are_grouped_by_campaign_and_the_keys_pass_over_the_headings(start):
    library = Library.open()
    library.campaigns.save(replace(core_campaign(), id="rim", name="Rim"))
    for name, campaign in (("Io", "rim"), ("Europa", ""), ("Titan", "rim")):
        library.add(plain(name=name), campaign)
    library.close()
    player = start()
    grid = player.screen.grid
    shown = [grid.model().index(row, 0).data() for row in range(grid.model().rowCount())]
    assert shown == ["Rim", "Titan", "Io", "Core rules", "Europa"]
    for key, name in (
        ("Down", "Europa"),
        ("Up", "Titan"),
        ("Up", "Titan"),
        ("End", "Europa"),
        ("Home", "Titan"),
    ):
        player.press(key)
        assert grid.card.name == name


def test_a_card_has_a_role_and_key_numbers(start):
    stock(plain(species="human", occupation="soldier"))
    card = start().screen.grid.card
    assert card.role == "Human Soldier"
    assert list(card.numbers) == ["Vitality", "Health", "Defense", "Torso DR", "Initiative"]
    assert (card.numbers["Health"], card.numbers["Torso DR"]) == ("30", "0")


def test_each_shelf_is_counted_before_it_is_looked_at(start):
    stock(plain(name="Io"))
    shelves = start().screen.shelves
    assert [shelves.tabText(shelf) for shelf in Shelf] == ["My characters  1", "Ready-made  6", "Trash"]


def test_the_chosen_card_and_the_one_pointed_at_are_outlined_until_they_are_left(start, qtbot):
    stock(plain(name="Io"), plain(name="Europa"), plain(name="Metis"))
    player = start()
    grid = player.screen.grid
    boxes = [grid.visualRect(grid.model().index(row, 0)) for row in range(3)]

    def edges():
        picture = grid.viewport().grab().toImage()
        found = [picture.pixelColor(box.center().x(), box.top() + 1) for box in boxes]
        return [
            next((key for key in ("accent", "outline", "border") if color(key) == each), each)
            for each in found
        ]

    qtbot.mouseMove(player.screen.search)
    assert edges() == ["accent", "border", "border"]
    player.press("Right")
    assert edges() == ["border", "accent", "border"]
    qtbot.mouseMove(player.window.windowHandle(), grid.viewport().mapTo(player.window, boxes[2].center()))
    assert edges() == ["border", "accent", "outline"]


def test_the_rail_leads_from_each_place_to_the_next(start):
    player = start()
    for name, screen in (
        ("Combat", "combat"),
        ("Campaign", "desk"),
        ("Homebrew", "homebrew"),
        ("Characters", "library"),
    ):
        player.click(name)
        assert player.screen.id == screen


def test_the_character_that_was_open_is_the_one_chosen_on_coming_back(start):
    stock(plain(name="Ada"), plain(name="Bo"))
    player = start()
    grid, second = player.window.home.grid, names(player)[1]
    player.press("Right", "Return", "Ctrl+L")
    assert grid.card.name == second
    player.click("New character")
    player.fill("Name", "Cy")
    player.press("Ctrl+L")
    assert grid.card.name == "Cy"

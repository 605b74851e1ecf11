"""Colors, and text that must stay text."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QTextDocument
from PySide6.QtWidgets import QLabel, QMessageBox

from tangent_builder.ui.app import report_fault
from tangent_builder.ui.kit.theme import HUES, TOKENS
from tangent_builder.ui.kit.widgets import plain_tooltip
from tests.support import features, plain

MARKUP = "Salt & Iron <b>x"
GROUNDS = ("window", "surface", "raised", "accent_soft")
PAIRS = [
    *((ink, ground) for ink in ("text", "muted", "accent", "good", "warn", "bad") for ground in GROUNDS),
    *((tone, f"{tone}_soft") for tone in ("good", "warn", "bad")),
    *((hue, ground) for hue in HUES for ground in GROUNDS),
    *((ink, ground) for ink in ("night_text", "night_accent") for ground in ("night", "night_raised")),
    ("on_accent", "accent"),
]


def luminance(name):
    """As WCAG 2 defines it."""
    parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


@pytest.mark.parametrize("dark", [False, True])
def test_all_text_has_enough_contrast(dark):
    for pair in PAIRS:
        low, high = sorted(luminance(TOKENS[token][dark]) for token in pair)
        assert (high + 0.05) / (low + 0.05) >= 4.5, pair


def test_the_chosen_theme_is_remembered(start):
    def lightness(player):
        return player.window.grab().toImage().pixelColor(700, 715).lightness()

    player = start()
    assert lightness(player) > 200
    player.command("Dark").trigger()
    player.window.close()
    assert lightness(start()) < 50


def test_a_tooltip_shows_text_as_typed(qapp):
    document = QTextDocument()
    document.setHtml(plain_tooltip(MARKUP))
    assert document.toPlainText() == MARKUP


def test_no_label_reads_a_players_text_as_markup(editing):
    player = editing(plain(name=MARKUP, features=features(MARKUP)))
    player.step("review")
    showing = [label for label in player.shown(QLabel) if MARKUP in label.text()]
    assert len(showing) == 2  # The name, and the finding in the side bar.
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}


def test_no_shortcut_is_bound_twice(start):
    keys = [key.toString() for action in start().window.findChildren(QAction) for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_about_credits_the_games_author(start):
    player = start()
    player.command("About Tangent Builder").trigger()
    text = player.read_message()
    assert all(words in text for words in ("Brian T Wolfe", "Tangent LLC", "unofficial"))


def test_a_fault_that_repeats_gives_one_message(start):
    player = start()
    for _ in range(3):
        report_fault(player.window, ValueError("no such thing"), None)
    assert len(player.shown(QMessageBox)) == 1
    assert "ValueError: no such thing" in player.read_message()

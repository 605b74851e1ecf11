"""Text in any script, or that looks like markup or a path, shows as typed on every screen."""

import os
import subprocess
import sys

from PySide6 import QtGui
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QAction, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLabel, QTabBar, QTextBrowser, QWidget

from tangent_builder.ui.steps import STEPS
from tests.brews import knack
from tests.support import features, plain
from tests.ui.desk.gm import drop, sit_down, submit

MARKUP = "Q&A <i>z</i> &lt;"
SCRIPTS = "李小龍 한국 مرحبا שָׁלוֹם नमस्ते น้ำ தமிழ் বাংলা 🦊 q̣̇"
TYPED = f"{MARKUP} ../{SCRIPTS}"
WEAPON = {"kind": "weapon", "dice": "1d6", "capacity": 5}
KEYS = {
    **dict.fromkeys(("name", "player", "description", "notes"), TYPED),
    "features": features(("weapon-focus", TYPED), "knack", TYPED),
    "homebrew": {"features": [knack(name=TYPED, summary=TYPED)]},
    "items": [{"name": TYPED, "custom": WEAPON, "notes": TYPED}],
    "skills": {"bp": {"melee": 6}},
    "specializations": {"melee": {TYPED: 1}},
    "special_abilities": {TYPED: 1},
    "companions": [{"name": TYPED}],
    "awards": [{"points": 1, "reason": TYPED}],
}


def guessed(text):
    """As Qt shows a tooltip."""
    if not QtGui.Qt.mightBeRichText(text):
        return text
    document = QTextDocument()
    document.setHtml(text)
    return document.toPlainText()


def captioned(text):
    return "&".join(part.replace("&", "") for part in text.split("&&"))


def tips_in(model, parent):
    for row in range(model.rowCount(parent)):
        for column in range(12):
            if model.hasIndex(row, column, parent):
                yield guessed(model.index(row, column, parent).data(Qt.ItemDataRole.ToolTipRole) or "")
        if model.inherits("QTreeModel"):
            yield from tips_in(model, model.index(row, 0, parent))


def words_of(widget):
    yield guessed(widget.toolTip())
    if isinstance(widget, QLabel):
        text = widget.text() if widget.textFormat() == Qt.TextFormat.PlainText else guessed(widget.text())
        yield captioned(text) if widget.buddy() else text
    elif isinstance(widget, QAbstractButton):
        yield captioned(widget.text())
    elif isinstance(widget, QTabBar):
        yield from (captioned(widget.tabText(at)) for at in range(widget.count()))
    elif isinstance(widget, QTextBrowser):
        yield widget.toPlainText()
    elif isinstance(widget, QAbstractItemView) and widget.model():
        yield from tips_in(widget.model(), QModelIndex())


def test_every_screen_shows_text_as_typed(editing, tmp_path):
    player, shown = editing(plain(**KEYS)), set()

    def look():
        for bar in [None, *player.shown(QTabBar)]:
            for tab in range(bar.count() if bar else 1):
                if bar:
                    bar.setCurrentIndex(tab)
                player.settle()
                for widget in player.shown(QWidget):
                    shown.update((type(widget).__name__, words) for words in words_of(widget))
        shown.update(("menu", captioned(action.text())) for action in player.window.findChildren(QAction))

    for step in STEPS:
        player.step(step.id)
        look()
    for keys in ("Ctrl+R", "Ctrl+T", "Ctrl+Shift+H", "Ctrl+L"):
        before = player.screen
        player.press(keys)
        assert player.screen is not before
        look()
    drop(sit_down(player), submit(tmp_path / "Q&A", "ada", **KEYS))
    look()
    assert sum(TYPED in words for _, words in shown) > 20
    mangled = [
        (kind, words)
        for kind, words in shown
        if words.casefold().count(f"{MARKUP} ../李".casefold()) != words.count("../李")
    ]
    assert not mangled


def test_a_letter_that_no_font_has_is_named(editing):
    page = editing(plain(name="a\u0378", description=f"{SCRIPTS}\u00a0!")).step("concept")
    assert page.name.notice.isVisible() and "U+0378" in page.name.notice.text()
    assert not page.description.notice.isVisible()
    assert page.description.text() == f"{SCRIPTS}\u00a0!"


def test_the_bundled_fonts_suffice_on_a_system_with_none(tmp_path):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    script = f"""
from PySide6.QtWidgets import QApplication
from tangent_builder.sheet.layout.shaping import _printable
from tangent_builder.ui.lettering import missing_letters
app = QApplication([])
print(missing_letters({SCRIPTS!a}) + "".join(map(_printable, {SCRIPTS!a})) == {SCRIPTS!a})
"""
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).strip() == b"True"

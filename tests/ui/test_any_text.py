"""Text in any script, or that looks like markup or a path, shows as typed on every screen."""

import json
import os
import subprocess
import sys

import pytest
from PySide6 import QtGui
from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QAction, QTextDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tangent_builder.character import edits
from tangent_builder.character.npc import Npc
from tangent_builder.library.prepared.store import ENCOUNTERS, NPCS, Prepared
from tangent_builder.play.encounter.model import Encounter
from tangent_builder.ui.builder.finish_dialog import FinishDialog
from tangent_builder.ui.builder.search_palette import SearchPalette
from tangent_builder.ui.builder.step_list import STEPS
from tangent_builder.ui.kit.list_dialog import ListDialog
from tangent_builder.ui.kit.messages import Toast, complain
from tangent_builder.ui.library import quick_start
from tangent_builder.ui.shared import characters
from tangent_builder.ui.shared.generator.archetype_dialog import ArchetypeDialog
from tangent_builder.ui.shared.generator.dialog import GeneratorDialog
from tangent_builder.ui.shared.history.backups import BackupsDialog
from tangent_builder.ui.shared.history.dialog import HistoryDialog
from tangent_builder.ui.shared.importing import import_files
from tests.brews import knack
from tests.support import features, plain
from tests.ui.gm.gm import drop, sit_down, submit
from tests.ui.walk.walker import Walker

MARKUP = "Q&A <i>z</i> &lt;"
SCRIPTS = "李小龍 한국 مرحبا שָׁלוֹם नमस्ते น้ำ தமிழ் বাংলা 🦊 q̣̇"
TYPED = f"{MARKUP} ../{SCRIPTS}"
UNDRAWN = "a\u0378"
WEAPON = {"kind": "weapon", "dice": "1d6", "capacity": 5}
KEYS = {
    **dict.fromkeys(("name", "player", "description", "notes"), TYPED),
    "features": features(("weapon-focus", TYPED), "knack", TYPED),
    "homebrew": {"features": [knack(name=TYPED, summary=TYPED)]},
    "items": [{"name": TYPED, "custom": WEAPON, "notes": TYPED}],
    "skills": {"bp": {"melee": 6}},
    "specializations": {"melee": {TYPED: 1}},
    "special_abilities": {TYPED: 1},
    "companions": [
        {"name": TYPED, "notes": TYPED, "build": {"form": TYPED, "parts": [{"name": TYPED}, {"id": TYPED}]}},
        {"name": TYPED},
    ],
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
    elif isinstance(widget, QTextEdit | QPlainTextEdit):
        yield widget.toPlainText()
    elif isinstance(widget, QLineEdit):
        yield widget.text()
    elif isinstance(widget, QAbstractItemView) and widget.model():
        yield from tips_in(widget.model(), QModelIndex())


def mangled(shown):
    return [
        (kind, words)
        for kind, words in shown
        if words.casefold().count(f"{MARKUP} ../李".casefold()) != words.count("../李")
    ]


@pytest.mark.trial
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
    npc = Npc(
        name=TYPED,
        description=TYPED,
        notes=TYPED,
        role=TYPED,
        items=KEYS["items"],
        story={TYPED: TYPED},
        overrides={TYPED: TYPED},
    )
    fighters = ({"character": plain(**KEYS)}, {"npc": npc, "count": 2})
    sides = [{"name": TYPED, "fighters": [each]} for each in fighters]
    database = player.window.library.database
    Prepared(database, NPCS).add(npc, "")
    Prepared(database, ENCOUNTERS).add(Encounter(name=TYPED, notes=TYPED, sides=sides), "")
    for keys in ("Ctrl+R", "Ctrl+T", "Ctrl+Shift+G", "Ctrl+Shift+H", "Ctrl+L"):
        before = player.screen
        player.press(keys)
        assert player.screen is not before
        look()
    drop(sit_down(player), submit(tmp_path / "Q&A", "ada", **KEYS))
    look()
    assert sum(TYPED in words for _, words in shown) > 20
    assert not mangled(shown)


def test_every_dialog_message_and_toast_shows_text_as_typed(editing, tmp_path):
    player = editing(plain(**KEYS))
    window, walker = player.window, Walker(player.window, 0, tmp_path, ())

    def look(kind, *, quotes=True):
        """`quotes` says that the text must be somewhere in it."""
        walker.settle()
        top, shown = player.shown(kind)[-1], set()
        bar = top.findChild(QTabBar)
        for tab in range(bar.count() if bar else 1):
            if bar:
                bar.setCurrentIndex(tab)
            for widget in (top, *top.findChildren(QWidget)):
                shown.update((type(widget).__name__, words) for words in words_of(widget))
        assert not mangled(shown)
        assert not quotes or any(f"{MARKUP} ../李" in words for _, words in shown), top.windowTitle()
        walker.close_dialogs()

    def send(stem, **document):
        (path := tmp_path / f"{stem}.json").write_text(json.dumps(document))
        import_files(window, [path])

    player.press("Ctrl+B")
    look(FinishDialog, quotes=False)
    player.step("advancement").tabs.setCurrentIndex(1)
    player.screen.page.ledger.setFocus()
    player.press("End")
    player.shown(QAbstractButton, "Correct…")[0].click()
    look(QDialog)
    player.press("Ctrl+K")
    player.shown(SearchPalette)[0].search.setText(MARKUP)
    assert TYPED in [topic.entry.name for topic in player.shown(SearchPalette)[0].topics]
    look(SearchPalette, quotes=False)
    player.screen.editor.apply("Rename", edits.put(("player",), f"{TYPED}!"))
    player.press("Ctrl+Shift+Y")
    look(HistoryDialog)
    player.press("Ctrl+L")
    window.library.backups.make()
    player.command("Backups…").trigger()
    look(BackupsDialog)
    quick_start.start_from_archetype(window)
    look(ArchetypeDialog, quotes=False)
    quick_start.surprise(window)
    look(GeneratorDialog, quotes=False)

    send("folio", **{"char-name": TYPED, "char-species": TYPED})
    look(ListDialog)
    send("folio", **{"char-name": f"{TYPED} too", "char-species": TYPED})
    look(ListDialog)
    look(Toast)
    campaign = {"format": "tangent-campaign", "version": 1, "id": "rim", "name": TYPED}
    send("campaign", **campaign)
    look(Toast)
    send("campaign", **campaign, packs=[{"id": "p", "name": TYPED, "features": [knack(name=TYPED)]}])
    look(ListDialog)
    send("wrong", format=TYPED[:30])
    look(QMessageBox)
    complain(window, TYPED, *[TYPED] * 20)
    look(QMessageBox)
    asked = []

    def decline():
        (box,) = player.shown(QMessageBox)
        asked.extend(("box", words) for widget in box.findChildren(QWidget) for words in words_of(widget))
        box.reject()

    QTimer.singleShot(0, decline)
    characters.purge(window, "any", TYPED)
    assert any(TYPED in words for _, words in asked) and not mangled(asked)


@pytest.mark.parametrize(
    "keys",
    [
        {"name": UNDRAWN},
        {"items": [{"name": UNDRAWN}]},
        {"features": features(("weapon-focus", UNDRAWN))},
        {"specializations": {"melee": {UNDRAWN: 1}}},
        {"awards": [{"points": 1, "reason": UNDRAWN}]},
    ],
)
def test_a_letter_that_no_font_has_is_named_once(editing, keys):
    player = editing(plain(**keys))
    player.qtbot.waitUntil(player.screen.side.letters.isVisible)
    assert sum("U+0378" in each.text() for each in player.shown(QLabel)) == 1


def test_the_notice_goes_with_the_letter_and_changes_no_verdict(editing):
    player = editing(plain(name=UNDRAWN, description=f"{SCRIPTS}\u00a0!"))
    editor, notice = player.screen.editor, player.screen.side.letters
    player.qtbot.waitUntil(notice.isVisible)
    findings = editor.evaluation.findings
    editor.apply("Rename", edits.put(("name",), "a"))
    player.qtbot.waitUntil(notice.isHidden)
    assert editor.evaluation.findings == findings
    assert player.step("concept").description.text() == f"{SCRIPTS}\u00a0!"


def test_a_letter_that_no_font_has_is_named_in_the_name_of_a_file(start, tmp_path):
    player = start(submit(tmp_path, UNDRAWN, name="Ada", id="ada"))
    player.qtbot.waitUntil(lambda: any("U+0378" in each.text() for each in player.shown(QLabel)))


def test_the_bundled_fonts_suffice_on_a_system_with_none(tmp_path):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    script = f"""
from PySide6.QtWidgets import QApplication
from tangent_builder.sheet.layout.shaping import _printable
from tangent_builder.ui.shared.missing_letters import missing_letters
app = QApplication([])
print(missing_letters({SCRIPTS!a}) + "".join(map(_printable, {SCRIPTS!a})) == {SCRIPTS!a})
"""
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).strip() == b"True"

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tangent_builder.bundled import RESOURCES
from tangent_builder.ui.about import LicenceDialog, licence_files


def test_about_leads_to_qts_notice_and_the_licences_that_it_needs(start):
    player = start()
    player.command("About Tangent Builder").trigger()
    (box,) = player.shown(QMessageBox)
    next(each for each in box.buttons() if "Licences" in each.text()).click()
    (dialog,) = player.shown(LicenceDialog)
    for words in ("The source code", "GNU LESSER GENERAL PUBLIC LICENSE", "GNU GENERAL PUBLIC LICENSE"):
        assert words in dialog.text.toPlainText()
        QTest.keyClick(dialog.names, Qt.Key.Key_Down)
    QTest.keyClick(dialog.names, Qt.Key.Key_Escape)
    assert not player.shown(LicenceDialog)


def test_every_font_has_a_licence_on_the_list():
    families = [name.removesuffix(" font") for name in licence_files() if name.endswith(" font")]
    fonts = [path.name.replace("wqy", "WenQuanYi") for path in (RESOURCES / "fonts").glob("*.[ot]t[fc]")]
    assert fonts
    assert [font for font in fonts if not font.startswith(tuple(families))] == []

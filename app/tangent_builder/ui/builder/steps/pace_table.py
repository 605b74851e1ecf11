"""Every pace of every way that the character can move."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tangent_builder.rules.stats.movement import paces
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.text import signed
from tangent_builder.ui.kit.theme import font
from tangent_builder.ui.kit.widgets import plain_tooltip

_TITLES = ("Pace", "Feet", "Subtle work", "Fatigue check", "How it adds up")
_NUMBERS = (1, 2)


class PaceTable(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Paces")
        self.setHeaderLabels(_TITLES)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(len(_TITLES) - 1, QHeaderView.ResizeMode.Stretch)

    def show_paces(self, profile: Profile) -> None:
        self.ensurePolished()  # Or the rows keep the height that they had before the stylesheet.
        position, mode = self.verticalScrollBar().value(), ""
        self.clear()
        for pace, feet, why in paces(profile):
            # A way of moving opens with its own speed, which the other paces are multiples of.
            leads, mode = pace.mode != mode, pace.mode
            speed = profile.stat(f"speed.{mode}")
            reason = speed.formula if leads and feet == speed.value else why
            words = " · ".join(filter(None, (reason, pace.summary)))
            name = pace.name if leads else f"    {pace.name}"
            modifier = signed(pace.modifier) if pace.modifier else ""
            row = QTreeWidgetItem(self, [name, str(feet), modifier, pace.check, words])
            for column in range(len(_TITLES)):
                row.setToolTip(column, plain_tooltip(f"{pace.name} {feet} = {words}\n{speed.explain()}"))
            for column in _NUMBERS:
                row.setTextAlignment(column, Qt.AlignmentFlag.AlignCenter)
            row.setFont(0, font(strong=leads))
            row.setFont(1, font(strong=True))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(position)

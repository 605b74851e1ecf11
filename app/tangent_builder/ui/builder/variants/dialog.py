"""The original and its variant side by side, and the choice of which to keep."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from tangent_builder.campaign.homebrew import carry
from tangent_builder.combat.advice.contrast import Contrast, contrast
from tangent_builder.library.versions.variants import Pair, as_kept
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.stock_npcs import stock_in_play
from tangent_builder.reports.diff import by_section, differences
from tangent_builder.rules import evaluate
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.theme import color, font
from tangent_builder.ui.kit.widgets import button, label, plain_tooltip
from tangent_builder.ui.shared.details import Details, DetailsView
from tangent_builder.ui.shared.stock_opponent import opponent_setting
from tangent_builder.ui.shell.window import Shell

from . import keeping

_WHAT, _ORIGINAL, _VARIANT, _CHANGE = range(4)


class CompareDialog(QDialog):
    def __init__(self, shell: Shell, pair: Pair) -> None:
        """Raises LibraryError."""
        original = shell.library.evaluation(pair.original)
        # Judged in the original's place, with its approvals and in its campaign.
        kept = as_kept(shell.library.look_at(pair.variant), original.record)
        self._sides = original, evaluate(carry(original.campaign)(kept), original.campaign)
        super().__init__(shell.current)
        self._shell, self._pair, self._setting = shell, pair, opponent_setting(original.book)
        self.setWindowTitle("Compare with the variant")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(shell.width() - 40, 1100), min(shell.height() - 40, 760))
        self.table, self.changes = QTreeWidget(), DetailsView("What the variant changes")
        self.opponent, self.everything = Combo("Opponent"), QCheckBox("Show what is the same")
        self.everything.setAccessibleName(self.everything.text())
        self.opponent.show_options(dict(self._setting.names), self._setting.get())
        self.opponent.setMinimumContentsLength(14)
        self._lay_out()
        self.opponent.changed.connect(self._show_numbers)
        self.everything.toggled.connect(self._show_numbers)
        self._show_numbers()
        self._show_changes()
        self.table.setFocus()

    def _lay_out(self) -> None:
        table, header = self.table, self.table.header()
        table.setAccessibleName("The original and the variant")
        table.setHeaderLabels(["", "Original", "Variant", "Change"])
        table.setRootIsDecorated(False)
        table.setIndentation(0)
        table.setUniformRowHeights(True)
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(_CHANGE, QHeaderView.ResizeMode.ResizeToContents)
        column, top, middle, foot = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        column.setContentsMargins(20, 14, 20, 14)
        column.setSpacing(8)
        column.addLayout(top)
        column.addLayout(middle, 1)
        about = (
            "Whichever is kept has the original's name, approvals, wounds and history. Keeping can be undone."
        )
        column.addWidget(label(about, "muted", wrap=True))
        column.addLayout(foot)
        top.addWidget(label("Original and variant", "title"), 1)
        for part in (self.everything, label("Odds against", "muted"), self.opponent):
            top.addWidget(part)
            top.addSpacing(4)
        middle.addWidget(table, 5)
        middle.addSpacing(6)
        middle.addWidget(self.changes, 2)
        carry_on = button("Carry on trying", "", self.reject)
        foot.addWidget(carry_on)
        foot.addStretch(1)
        foot.addWidget(button("Keep both", "", lambda: self._keep(keeping.keep_both)))
        foot.addWidget(button("Keep the original", "", lambda: self._keep(keeping.keep_original)))
        foot.addWidget(button("Keep the variant", "primary", lambda: self._keep(keeping.keep_variant)))
        carry_on.setDefault(True)

    def _show_numbers(self) -> None:
        opponent = stock_in_play(self._sides[0].book, self.opponent.value())
        first, second = ((side, CharacterInPlay(side).fighter) for side in self._sides)
        self.table.ensurePolished()  # Or the rows keep the height that they had before the stylesheet.
        self.table.clear()
        whole = self.everything.isChecked()
        for title, rows in contrast(first, second, opponent.fighter).items():
            if rows := [row for row in rows if whole or row.first != row.second or row.headline]:
                head = QTreeWidgetItem(self.table, [title.upper()])
                head.setFirstColumnSpanned(True)
                head.setFont(_WHAT, font(11, strong=True))
                head.setForeground(_WHAT, color("muted"))
                for row in rows:
                    self._add(row)

    def _add(self, row: Contrast) -> None:
        item = QTreeWidgetItem(self.table, [row.label, row.first, row.second, row.change])
        for column in (_WHAT, _ORIGINAL, _VARIANT):
            item.setToolTip(column, plain_tooltip(item.text(column)))
        if row.first != row.second:
            item.setFont(_VARIANT, font(strong=True))
        if row.gain:
            item.setText(_CHANGE, f"{row.change}, {'better' if row.gain > 0 else 'worse'}")
            item.setForeground(_CHANGE, color("good" if row.gain > 0 else "bad"))

    def _show_changes(self) -> None:
        (original, variant), details = self._sides, Details()
        if len(original.record.awards) > len(variant.record.awards):
            details.text("▲ The original has an award that the variant lacks, and would lose it.", "warn")
        sections = by_section(differences(original.record, variant.record, variant.book))
        for section, lines in sections.items():
            details.heading(section)
            for line in lines:
                details.text(line)
        if not sections:
            details.text("The two are the same so far. Edit the variant, and compare again.", "muted")
        had = {fault.message for fault in original.faults}
        if new := [fault for fault in variant.faults if fault.message not in had]:
            details.heading("New findings")
            details.findings(new)
        self.changes.show_details("", details)

    def _keep(self, way: Callable[[Shell, Pair], None]) -> None:
        self.accept()
        way(self._shell, self._pair)

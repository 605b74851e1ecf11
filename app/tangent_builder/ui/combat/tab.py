"""What the tabs of the Combat screen have in common."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.ui.kit.widgets import label


class Tab(QWidget):
    """Each has a `show_matchup`, called only on the one in view. It may raise ScenarioError."""

    changed = Signal()
    """One of its own controls has changed, so it needs the matchup again."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self.book, self.results = book, QWidget()
        self.controls = QVBoxLayout()
        """For those that must stay in reach while an error hides the results."""
        self.column = QVBoxLayout(self.results)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(8)
        self.sentence = label(role="lead", wrap=True)
        """The answer in words, before any figure."""
        self.column.addWidget(self.sentence)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 8, 0, 0)
        whole.addLayout(self.controls)
        whole.addWidget(self.results, 1)
        whole.addStretch()

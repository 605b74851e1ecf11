"""What a step is and how to choose there, for those who want to be told."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QHBoxLayout

from tangent_builder.reports.glossary import book_to_quote, step_guide
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.settings import STEP_GUIDES
from tangent_builder.ui.kit.widgets import button, label, plain_tooltip
from tangent_builder.ui.shell.screen import Screen

_ROOMY = 670
"""On a lower screen the step needs all of the height, so its guide opens in the help."""


class StepGuide(QFrame):
    """Its owner places it above the step, and `switch` beside the title."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._screen, self._wanted = screen, STEP_GUIDES.get() == "on"
        self.setProperty("role", "guide")
        self.text, self.switch = label(wrap=True), button("How to choose", "link", self._toggle)
        self.switch.setParent(screen)  # Adopted early, it is the Tab stop after the page.
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 6, 10, 6)
        row.addWidget(self.text)
        self._has_room = screen.shell.height() - screen.shell.menuBar().height() >= _ROOMY
        self._fit()
        screen.installEventFilter(self)

    def show_step(self, evaluation: Evaluation, step: str) -> None:
        self.text.setText(step_guide(book_to_quote(evaluation), step))
        self.switch.setAccessibleDescription(self.text.text())
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._has_room = self._screen.height() >= _ROOMY
            self._fit()
        return False

    def _toggle(self) -> None:
        if self._has_room:
            self._wanted = not self._wanted
            STEP_GUIDES.set("on" if self._wanted else "off")
            self._fit()
        else:
            self._screen.shell.help_wanted.emit("screen")

    def _fit(self) -> None:
        shown = self._wanted and self._has_room
        self.setVisible(shown)
        self.switch.setText("Hide the guide" if shown else "How to choose")
        self.switch.setAccessibleName(self.switch.text())
        self.switch.setToolTip("" if shown else plain_tooltip(self.text.text()))

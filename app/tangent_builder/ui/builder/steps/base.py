"""What the builder asks of every step's page."""

from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tangent_builder.campaign.findings import Finding, Step
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shell.window import Shell


class StepPage(QWidget):
    """Shows the editor's evaluation and asks it for edits. It holds nothing of the character."""

    finding_clicked = Signal(object)
    step_wanted = Signal(str)

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor

    def attach(self, shell: Shell) -> None:
        """Called once, for a page that needs more of the library than the character."""

    def refresh(self) -> None:
        """Called when the page is shown, and after each edit while it is visible."""

    def reveal(self, finding: Finding) -> None:
        """Selects and focuses the control that fixes the finding."""

    def focus_search(self) -> None:
        """Focuses the page's search box, or its first control if it has none."""


PageId = Step | Literal["advancement"]


def page_of(finding: Finding) -> PageId:
    return "advancement" if finding.place[0] == "awards" else finding.step

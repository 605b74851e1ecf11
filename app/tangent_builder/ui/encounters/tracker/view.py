"""The Run page."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tangent_builder.play.encounter.fight import Fight
from tangent_builder.ui.shell.window import Shell


class TrackerView(QWidget):
    edited = Signal(str, object)
    """With the name of the step to undo, and the new encounter."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell = shell

    def show_fight(self, fight: Fight) -> None:
        self.fight = fight

"""The forecast, beside the sides on Prepare."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tangent_builder.play.encounter.fight import Fight


class ForecastPanel(QWidget):
    edited = Signal(str, object)
    """With the name of the step to undo, and the new encounter."""

    def show_fight(self, fight: Fight) -> None:
        self.fight = fight

"""The choice among a character's stages."""

from PySide6.QtCore import Signal

from tangent_builder.character.model import Character
from tangent_builder.ui.kit.combo import Combo


class StageChooser(Combo):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__("Stage")
        self.setMinimumContentsLength(12)
        self.changed.connect(lambda: self.chosen.emit(self.value()))

    def show_stage(self, record: Character, stage: int) -> None:
        last = len(record.awards)
        names = {number: f"Award {number} of {last}" for number in range(1, last + 1)}
        self.show_options({0: "Creation", **names}, stage)
